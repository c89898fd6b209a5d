# What the doors may use of this layer. Each name is loaded when it is first asked for.
from . import batch as batch, explaining as explaining, markets as markets, segments as segments
from .adjustments import parse_adjustment as parse_adjustment, split_adjustments as split_adjustments
from .batch import (
    UNREAD as UNREAD,
    Job as Job,
    ValuedFile as ValuedFile,
    value_upload as value_upload,
    write_batch as write_batch,
)
from .batch_job import parse_stress as parse_stress
from .chosen_place import with_chosen_place as with_chosen_place
from .comparables.tables import (
    comparables_in_file as comparables_in_file,
    comparables_in_table as comparables_in_table,
    read_comparables as read_comparables,
)
from .explaining import (
    Explanation as Explanation,
    Wanted as Wanted,
    explain as explain,
    language_of_term as language_of_term,
    terms_in as terms_in,
)
from .home_costs import described_costs as described_costs
from .portfolio_json import summary_json as summary_json
from .pricing import DEFAULT_LEVEL as DEFAULT_LEVEL, parse_price as parse_price
from .segments import (
    PlaceSummary as PlaceSummary,
    find_places as find_places,
    segment_metrics as segment_metrics,
)
