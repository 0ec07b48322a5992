"""What `scripts/test --quick` leaves out for its time. It also skips any test that needs another program."""

from pathlib import Path

_SLOW = {
    ".": "browser end_to_end stored traces walker",
    "api": "test_openapi test_secrecy",
    "client": "test_account test_coming_back test_tolerance",
    "gateway": "test_calendar test_growth test_http test_limits test_practice test_socket test_solver_features",
    "hosting": "test_eviction test_lanes test_workers",
    "project": "test_alerts test_compose test_fuzz test_installing",
    "solver": "test_hints test_solver",
    "store": "test_replacing test_sqlite",
    "tournament": "test_eventful_nights",
}
_PATHS = {Path(__file__).parents[1] / folder / name for folder, names in _SLOW.items() for name in names.split()}


def is_slow(path):
    return path.with_suffix("") in _PATHS
