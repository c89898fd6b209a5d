"""The tools that value homes and judge prices."""

import base64

from avm import Adjustment, Appraisal, Appraiser, InputError, PricedHome, chat, views
from avm.listings import Judge, Judgement
from avm.views import appraisal_card, judgement_card
from avm_mcp import arguments, results
from avm_mcp.results import Reply


def appraise(appraiser: Appraiser, home: arguments.Appraise) -> Reply:
    appraisal = appraiser.appraise(
        home.description or "",
        operation=home.operation,
        level=home.level,
        as_of=home.as_of,
        language=home.spoken,
        comparables=comparables_of(appraiser, home),
        adjustments=_adjustments(home),
        id=home.id,
        # A candidate given back is the user's answer, so the question is not asked again.
        city_wide=bool(home.place and appraiser.places.labelled(home.place)),
        **home.facts(appraiser, home.description or ""),
    )
    image = views.drivers_chart(appraisal) if home.chart else None
    pdf = _report(appraiser, appraisal, home, home.asking_price) if home.report else None
    return Reply(results.Value.of(appraisal), appraisal_card(appraisal), image, pdf)


def score_listing(appraiser: Appraiser, listing: arguments.ScoreListing) -> Reply:
    if not (listing.page_text or listing.url):
        raise InputError("Give the listing's url, or its page_text.")
    comparables, adjustments = comparables_of(appraiser, listing), _adjustments(listing)
    judge = Judge(appraiser, listing.spoken, listing.level, listing.as_of, comparables, adjustments)
    judgement = judge.content(listing.page_text) if listing.page_text else judge.url(listing.url or "")
    pdf = _report(appraiser, judgement, listing) if listing.report and judgement.appraisal else None
    return Reply(results.Scored.of(judgement), judgement_card(judgement), pdf=pdf)


def _report(
    appraiser: Appraiser,
    subject: Appraisal | Judgement,
    given: arguments.OneHomeOptions,
    asking_price: float | None = None,
) -> bytes:
    agency, photo = views.Agency.from_environment(), _photo(given)
    return views.home_report(
        appraiser, subject, asking_price=asking_price, agency=agency, client=given.client, photo=photo
    )


def _photo(given: arguments.OneHomeOptions) -> str | bytes | None:
    if not given.photo_base64:
        return given.photo_path
    encoded = given.photo_base64.rpartition("base64,")[2]  # it may come as a data: URL
    try:
        return base64.b64decode(encoded)
    except ValueError as error:
        raise InputError("photo_base64 is not base64. Send the image's whole file, encoded.") from error


def comparables_of(appraiser: Appraiser, given: arguments.ValuationOptions) -> list[PricedHome]:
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
