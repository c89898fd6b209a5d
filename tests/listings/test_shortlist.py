from math import log
from statistics import NormalDist

import pytest

from avm import InputError
from avm.chat import ask
from avm.listings import Judge, rank_homes
from avm.views import shortlist_card
from tests.portal import listing_page

FLAT = "apartamento 80 m² 2 quartos Moema, São Paulo"
THREE = ["apto 65m2 Saúde SP 690 mil", "apto 72m2 Ipiranga SP 600 mil", "apto 68m2 Vila Prudente SP 590 mil"]


def priced(starter, *shares):
    value = starter.appraise(FLAT).estimate
    return [f"{FLAT}, R$ {round(value * share, -3):.0f}" for share in shares]


def talk(starter, *texts):
    answer = None
    for text in texts:
        answer = ask(starter, text, answer and answer.conversation)
    return answer


def test_homes_keep_their_order_and_get_the_verdicts_that_they_get_alone(starter):
    texts = priced(starter, 1.2, 0.8, 1)
    homes = rank_homes(starter, texts).homes
    assert [home.rank for home in homes] == [3, 1, 2]
    for home, text in zip(homes, texts, strict=True):
        alone = Judge(starter).text(text)
        assert (home.difference_percent, home.grade) == (alone.difference_percent, alone.grade)
        assert home.price_per_m2 == pytest.approx(home.price / 80)


def test_the_ranges_tell_far_prices_apart_and_not_near_ones(starter):
    found = rank_homes(starter, priced(starter, 0.6, 1.4, 1.45))
    assert [home.too_close_to for home in found.homes] == [(), (3,), (2,)]
    assert "cannot tell no. 2 from no. 3" in shortlist_card(found).text()


def test_the_best_homes_chance_is_that_of_two_lognormal_errors(starter):
    found = rank_homes(starter, priced(starter, 0.94, 1.13, 0.94))
    best, dearer, same = found.homes
    spread = log(best.appraisal.high / best.appraisal.low) / (2 * NormalDist().inv_cdf(0.9))
    chance = 100 * NormalDist(0, spread * 2**0.5).cdf(log(1.13 / 0.94))
    assert dearer.best_wins_percent == pytest.approx(chance, abs=4)
    assert (best.best_wins_percent, same.best_wins_percent) == (None, 50)
    assert "about 50% against no. 3, " in shortlist_card(found).text()


def test_a_home_without_a_value_or_a_whole_price_keeps_its_row(starter):
    texts = ["casa em Moema por 900 mil", FLAT, *priced(starter, 0.2, 1), "70 m² no Centro por 500 mil"]
    homes = rank_homes(starter, texts).homes
    assert [home.rank for home in homes] == [None, None, None, 1, None]
    assert [bool(home.reason) for home in homes] == [True, True, True, False, True]
    assert homes[1].estimate and homes[4].candidates


def test_sales_and_rents_are_ranked_apart_with_their_monthly_costs(starter):
    sale, cheap, dear = rank_homes(
        starter,
        [
            f"{FLAT}, 1,2 milhão, condomínio 1.200, IPTU 3.600 por ano",
            f"{FLAT}, aluguel 5.000, condomínio 900",
            f"{FLAT}, aluguel 8.000",
        ],
    ).homes
    assert [(home.operation, home.rank) for home in (sale, cheap, dear)] == [
        ("sale", 1),
        ("rent", 1),
        ("rent", 2),
    ]
    assert (sale.monthly_cost, sale.unknown_costs) == (1500, ())
    assert (cheap.monthly_cost, cheap.unknown_costs) == (5900, ("iptu",))


def test_one_text_is_not_a_list_of_letters(starter):
    with pytest.raises(InputError):
        rank_homes(starter, FLAT)


def test_the_command_takes_texts_and_saved_pages(avm, tmp_path):
    page = tmp_path / "ad.html"
    page.write_text(listing_page(900_000), encoding="utf-8")
    homes = avm("shortlist", THREE[0], str(page), str(tmp_path / "gone.html"), "--json").json["homes"]
    assert {homes[0]["rank"], homes[1]["rank"]} == {1, 2} and homes[0]["price"] == 690_000
    assert homes[2]["rank"] is None and "gone.html" in homes[2]["reason"]


@pytest.mark.parametrize(
    "text",
    [
        "qual o melhor negócio?\n1) {}\n2) {}\n3) {}",
        "1) {} 2) {} 3) {}",
        "compara pra mim: {}; {}; {}",
        "{}\n{}\n{}",
        "- {}\n- {}\n- {}\nqual compensa mais?",
        "tô entre um {}, um {} e um {}, qual compensa mais?",
    ],
)
def test_one_message_may_list_them_in_many_ways(starter, text):
    answer = talk(starter, text.format(*THREE))
    expected = rank_homes(starter, THREE).homes
    assert answer.kind == "shortlist" and len(answer.tables[0].rows) == 3
    assert [(one.price, one.estimate, one.rank) for one in answer.result.homes] == [
        (one.price, one.estimate, one.rank) for one in expected
    ]


@pytest.mark.parametrize(
    "text",
    [
        "casa em Moema de 200m2 e 300m2 de terreno por 2 milhões",
        "Apartamento 70m² em Moema\n\nLindo apartamento de 70m² em Moema por R$ 900.000",
        "apto em Moema\nárea útil 70 m²\nárea total 110 m²\nR$ 900.000",
    ],
)
def test_one_home_with_two_areas_is_no_list(starter, text):
    assert talk(starter, text).kind != "shortlist"


def test_a_list_is_followed_up_by_its_own_numbers(starter):
    listed = "qual o melhor?" + "".join(f"\n{n}) {home}" for n, home in enumerate(THREE, 1))
    assert talk(starter, FLAT, listed, "e qual aluga melhor?").card.title.startswith("Maior aluguel")
    judged = talk(starter, FLAT, listed, "e qual aluga melhor?", "volta no primeiro, e se baixar pra 570?")
    assert (judged.facts["neighborhood"], judged.judgement.listing.price) == ("Saúde", 570_000)


def test_what_leads_a_list_holds_for_all_of_it(starter):
    homes = talk(starter, "pra alugar em Curitiba: 60m2 Cabral 2800; 70m2 no Centro 2500").result.homes
    assert [(one.operation, one.price, one.facts["city"]) for one in homes] == [
        ("rent", 2800, "Curitiba"),
        ("rent", 2500, "Curitiba"),
    ]


def test_a_listed_home_that_lacks_its_area_keeps_its_number(starter):
    listed = f"1) casa no Butantã 900 mil 2) {THREE[0]} 3) {THREE[1]}"
    homes = talk(starter, listed).result.homes
    assert [one.rank for one in homes] == [None, 2, 1] and "área" in homes[0].reason
    for later in ([THREE[2], "compara todos"], [f"inclui também: {THREE[2]}; {FLAT}, 900 mil"]):
        prices = [one.price for one in talk(starter, listed, *later).result.homes]
        assert prices[1:4] == [690_000, 600_000, 590_000]
    assert talk(starter, listed, "o primeiro tem 150m2").facts["area_m2"] == 150


def test_links_join_the_list_and_a_dead_one_keeps_its_row(starter, portal):
    cheap, dear = (portal.serve(f"/imovel/{price}", listing_page(price)) for price in (900_000, 1_200_000))
    dead = f"http://{portal.host}/imovel/gone"
    assert [one.rank for one in rank_homes(starter, [dear, dead, cheap]).homes] == [2, None, 1]
    for text in (f"{dear} {dead} {cheap}", f"qual o melhor?\n{dear}\n{dead}\n{cheap}"):
        homes = talk(starter, text).result.homes
        assert [one.rank for one in homes] == [2, None, 1] and homes[1].description == dead
    assert len(talk(starter, THREE[0], f"{cheap} e {dear}").result.homes) == 3


def test_a_home_with_no_area_keeps_its_price(starter):
    texts = [THREE[0], "casa no Butantã 900 mil", THREE[1]]
    for found in (rank_homes(starter, texts), talk(starter, "1) {} 2) {} 3) {}".format(*texts)).result):
        assert (found.homes[1].price, found.homes[1].rank) == (900_000, None)


def test_equal_gaps_name_no_winner(starter):
    assert shortlist_card(rank_homes(starter, priced(starter, 0.9, 0.9))).title.startswith("A tie")
