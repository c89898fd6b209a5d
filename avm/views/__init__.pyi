# What the doors may use of this layer. Each name is loaded when it is first asked for.
from . import cards as cards, model_cards as model_cards
from .annex import audit_annex as audit_annex
from .audit_cards import audit_card as audit_card
from .batch_cards import summary_card as summary_card
from .cards import (
    Card as Card,
    CardTable as CardTable,
    Section as Section,
    appraisal_card as appraisal_card,
    comparable_lines as comparable_lines,
    driver_lines as driver_lines,
)
from .charts import drivers_chart as drivers_chart, metrics_chart as metrics_chart
from .cost_cards import costs_card as costs_card
from .evaluation_cards import evaluation_card as evaluation_card
from .history_cards import history_card as history_card, history_page_card as history_page_card
from .listing_cards import judgement_card as judgement_card
from .model_cards import (
    glossary_card as glossary_card,
    meaning_card as meaning_card,
    metrics_card as metrics_card,
    places_card as places_card,
    within_shares as within_shares,
)
from .model_markdown import model_card_text as model_card_text
from .office_cards import (
    digest_card as digest_card,
    review_card as review_card,
    review_page_card as review_page_card,
    review_workbook as review_workbook,
    status_card as status_card,
)
from .pages import model_page as model_page
from .panel import home_panel as home_panel, panel_words as panel_words, price_to_keep as price_to_keep
from .report import home_report as home_report, report_format as report_format, report_name as report_name
from .report.agency import Agency as Agency
from .report.images import Photo as Photo, read_photo as read_photo
from .shortlist_cards import shortlist_card as shortlist_card
from .study_cards import (
    pictures_card as pictures_card,
    tournament_card as tournament_card,
)
from .training_cards import refinement_card as refinement_card, trained_cards as trained_cards
from .update_cards import forgotten_card as forgotten_card, update_card as update_card
from .validation import validation_page as validation_page
