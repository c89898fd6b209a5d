from tests.portal import listing_page


def test_the_prices_of_texts_and_links_are_judged_and_ranked(call, portal):
    link = portal.serve("/imovel/1", listing_page(1_400_000))
    texts = [link, "apto 80 m² 2 quartos Asa Norte, Brasília, 900 mil", "apto 80 m² Asa Sul, Brasília"]
    dear, cheap, unpriced = call("appraise_many", descriptions=texts).structured_content["homes"]
    assert (dear["rank"], cheap["rank"], cheap["price"]) == (2, 1, 900_000) and cheap["grade"]
    assert dear["best_wins_percent"] > 50
    assert unpriced["appraisal"]["estimate"] and unpriced["reason"] and "rank" not in unpriced


def test_the_footer_of_homes_in_two_cities_says_each_thing_once(call):
    texts = ["apto 80 m² Moema, São Paulo", "apto 80 m² Setor Bueno, Goiânia"]
    text = call("appraise_many", descriptions=texts, language="en").content[0].text
    assert (text.count("Based on"), text.count("Data from")) == (1, 2)
