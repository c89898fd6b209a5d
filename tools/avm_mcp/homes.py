"""The tools that value homes and judge prices."""

from avm import Adjustment, Appraisal, Appraiser, AvmError, Doubt, InputError, PricedHome, chat, views
from avm.listings import Judge, Judgement
from avm.views import Card, Section, appraisal_card, judgement_card
from avm_mcp import arguments, results
from avm_mcp.results import Reply

# Of a description, as it is quoted back beside its result.
QUOTED_CHARS = 200


def appraise(appraiser: Appraiser, home: arguments.Appraise) -> Reply:
    appraisal = appraiser.appraise(
        home.description or "",
        operation=home.operation,
        level=home.level,
        as_of=home.as_of,
        language=home.spoken,
        comparables=_comparables(appraiser, home),
        adjustments=_adjustments(home),
        id=home.id,
        # A candidate given back is the user's answer, so the question is not asked again.
        city_wide=bool(home.place and appraiser.places.labelled(home.place)),
        **home.facts(appraiser, home.description or ""),
    )
    image = views.drivers_chart(appraisal) if home.chart else None
    pdf = _report(appraiser, appraisal) if home.report else None
    return Reply(results.Value.of(appraisal), appraisal_card(appraisal), image, pdf)


def appraise_many(appraiser: Appraiser, homes: arguments.AppraiseMany) -> Reply:
    outcomes, sections, language = [], [], homes.spoken
    comparables = _comparables(appraiser, homes)
    for number, text in enumerate(homes.descriptions, 1):
        quoted = text[:QUOTED_CHARS]
        try:
            appraisal = appraiser.appraise(
                text,
                operation=homes.operation,
                level=homes.level,
                as_of=homes.as_of,
                language=language,
                comparables=comparables,
            )
        except AvmError as error:
            candidates = list(error.candidates) if isinstance(error, Doubt) else None
            outcomes.append(
                results.AppraisedHome(description=quoted, error=error.text(language), candidates=candidates)
            )
            sections.append(Section(f"{number}. {quoted}", (error.text(language),)))
        else:
            card, value = appraisal_card(appraisal), results.Value.of(appraisal, evidence=False)
            outcomes.append(results.AppraisedHome(description=quoted, appraisal=value))
            sections.append(Section(f"{number}. {card.title}", (*card.lines, *card.warnings, card.footer)))
    return Reply(results.AppraisedHomes(homes=outcomes), Card("", sections=tuple(sections)))


def score_listing(appraiser: Appraiser, listing: arguments.ScoreListing) -> Reply:
    if not (listing.page_text or listing.url):
        raise InputError("Give the listing's url, or its page_text.")
    comparables, adjustments = _comparables(appraiser, listing), _adjustments(listing)
    judge = Judge(appraiser, listing.spoken, listing.level, listing.as_of, comparables, adjustments)
    judgement = judge.content(listing.page_text) if listing.page_text else judge.url(listing.url or "")
    pdf = _report(appraiser, judgement) if listing.report and judgement.appraisal else None
    return Reply(results.Scored.of(judgement), judgement_card(judgement), pdf=pdf)


def _report(appraiser: Appraiser, subject: Appraisal | Judgement) -> bytes:
    return views.home_report(appraiser, subject, "pdf", agency=views.Agency.from_environment())


def _comparables(appraiser: Appraiser, given: arguments.ValuationOptions) -> list[PricedHome]:
    judge, homes = Judge(appraiser, given.spoken), []
    for one in given.comparables:
        read = chat.comparable_in(judge, one.description).model_dump() if one.description else {}
        deal = one.model_dump(
            include={"price", "operation", "url", "id", "basis", "same_building"}, exclude_none=True
        )
        homes.append(PricedHome(**read | one.facts(appraiser) | deal))
    return homes


def _adjustments(given: arguments.OneHomeOptions) -> list[Adjustment]:
    return [Adjustment(**one.model_dump()) for one in given.adjustments]
