# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .by_code import Listed as Listed, ListedPrice as ListedPrice, judge_by_code as judge_by_code
from .changes import Update as Update
from .forgetting import Forgotten as Forgotten, forget as forget
from .history import (
    History as History,
    Member as Member,
    find_appraisals as find_appraisals,
    keep_appraisal as keep_appraisal,
)
from .kept import (
    drop_old as drop_old,
    keep as keep,
    kept_value as kept_value,
    set_announced as set_announced,
    unannounced as unannounced,
)
from .listing_review import (
    Review as Review,
    ReviewedListing as ReviewedListing,
    code_in_model as code_in_model,
    review as review,
)
from .office import Office as Office
from .office_status import Status as Status, status as status
from .records import OfficeHome as OfficeHome, find_homes as find_homes
from .serving import Models as Models, model_file as model_file
from .updating import add as add, record_deal as record_deal, update as update
