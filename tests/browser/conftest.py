from tests.browser.tables import new_table
from tests.chromium import browser, context

__all__ = ["browser", "context", "new_table"]
