"""The tools that value homes and judge prices."""

import base64
import logging

from avm import Adjustment, Appraisal, Appraiser, AvmError, InputError, PricedHome, Property, chat, views
from avm.base import limits
from avm.home import Origin
from avm.listings import Judge, Judgement
from avm.office import Listed, Member, Office, judge_by_code, keep_appraisal
from avm.views import appraisal_card, judgement_card
from avm_mcp import app, arguments, results
from avm_mcp.results import Pdf, Reply

log = logging.getLogger(__name__)


def appraise(appraiser: Appraiser, home: arguments.Appraise, office: Office | None) -> Reply:
    # A candidate given back is the user's answer, so the question is not asked again.
    city_wide = bool(home.place and appraiser.places.labelled(home.place))
    judge, facts = _judge(appraiser, home, city_wide), home.facts(appraiser, home.words)
    listed = None
    if office:
        listed = judge_by_code(judge, office, home.words, home.id, home.operation, facts, home.asking_price)
    code, price = home.id, home.asking_price
    if listed:
        appraisal, code, price = listed.appraisal, listed.id, listed.judgement.listing.price
    else:
        appraisal = appraiser.appraise(
            home.words,
            operation=home.operation,
            level=home.level,
            as_of=home.as_of,
            language=home.spoken,
            comparables=judge.comparables,
            adjustments=judge.adjustments,
            id=home.id,
            city_wide=city_wide,
            asking_price=price,
            based_on=_origin(appraiser, home.what_if_of),
            **facts,
        )
    image = views.drivers_chart(appraisal) if home.chart else None
    pdf = _report(appraiser, appraisal, home, price) if home.report else None
    _keep(office, appraisal, code)
    value, judgement = results.Appraised.of(appraisal), None
    if listed and listed.standing:
        value, judgement = value.model_copy(update={"listing": listed.standing}), listed.judgement
    elif price is not None and not listed:
        judgement = judge.against(appraisal, price)
        asking = results.Standing.model_validate(judgement.model_dump())
        value = value.model_copy(update={"asking": asking, "warnings": list(judgement.warnings)})
    card = judgement_card(judgement) if judgement else appraisal_card(appraisal)
    card = card.led_by(listed.off_market) if listed else card
    return Reply(value, card, image, pdf, app.view(judgement or appraisal, home, code))


def score_listing(appraiser: Appraiser, listing: arguments.ScoreListing, office: Office | None) -> Reply:
    judge = _judge(appraiser, listing)
    listed = _listed(judge, listing, office) if office else None
    if listed:
        judgement = listed.judgement
    elif listing.page_text:
        judgement = judge.content(listing.page_text)
    elif listing.url:
        judgement = judge.url(listing.url)
    else:
        raise InputError("Give the listing's url, or its page_text. An id finds a listing only in an office.")
    pdf = _report(appraiser, judgement, listing) if listing.report and judgement.appraisal else None
    code = listed.id if listed else None
    _keep(office, judgement.judged(), code)
    view = app.view(judgement, listing, code)
    return Reply(results.Scored.of(judgement), judgement_card(judgement), pdf=pdf, view=view)


def _origin(appraiser: Appraiser, first: arguments.StatedComparable | None) -> Origin | None:
    return Origin(Property(**first.facts(appraiser)), first.id, first.url, first.price) if first else None


def _listed(judge: Judge, listing: arguments.ScoreListing, office: Office) -> Listed | None:
    """A page or a link is judged as it is, whatever code it has."""
    is_a_page = len(listing.words) > limits.NAME_CHARS or listing.words.lstrip().startswith(("<", "{"))
    if listing.url or is_a_page:
        return None
    return judge_by_code(judge, office, listing.words, listing.id, None, {})


def _judge(appraiser: Appraiser, given: arguments.OneHomeOptions, city_wide: bool = False) -> Judge:
    comparables, adjustments = comparables_of(appraiser, given), _adjustments(given)
    return Judge(appraiser, given.spoken, given.level, given.as_of, comparables, adjustments, city_wide)


def _keep(office: Office | None, appraisal: Appraisal | None, code: str | None) -> None:
    """With no asker, and so never in private. A value that cannot be kept is still given."""
    if not (office and appraisal):
        return
    try:
        keep_appraisal(Member(office), appraisal, code)
    except AvmError as error:
        log.error("an appraisal was not kept: %s", error)


def _report(
    appraiser: Appraiser,
    subject: Appraisal | Judgement,
    given: arguments.OneHomeOptions,
    asking_price: float | None = None,
) -> Pdf:
    agency, photo = views.Agency.from_environment(), _photo(given)
    data = views.home_report(
        appraiser, subject, asking_price=asking_price, agency=agency, client=given.client, photo=photo
    )
    valued = subject if isinstance(subject, Appraisal) else subject.rent_appraisal or subject.appraisal
    assert valued  # or there was no report
    return Pdf(views.report_name(valued), data)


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
