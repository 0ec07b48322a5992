"""What `scripts/test --quick` leaves out for its time. It also skips any test that needs another program."""

from pathlib import Path

_SLOW = {
    ".": "client_web end_to_end stored traces walker",
    "client_cli/connection": "test_tolerance",
    "client_cli/modes": "test_coming_back",
    "client_cli/players": "test_account",
    "project": "test_alerts test_compose test_fuzz test_installing",
    "server/engine": "test_calendar test_eviction test_growth test_lanes",
    "server/gateway": "test_http test_limits test_socket",
    "server/gateway/api": "test_openapi test_secrecy",
    "server/modes": "test_practice",
    "server/rooms": "test_solver_features",
    "server/store": "test_replacing test_sqlite",
    "server/tournaments/play": "test_eventful_nights",
    "server/workers": "test_workers",
    "shared/solver": "test_hints test_near_target test_solver",
}
_PATHS = {Path(__file__).parents[1] / folder / name for folder, names in _SLOW.items() for name in names.split()}


def is_slow(path):
    return path.with_suffix("") in _PATHS
