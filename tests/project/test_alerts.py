import json
import re
import subprocess
from pathlib import Path

import pytest
from prometheus_client import generate_latest

from crescent_server.runtime import metrics
from tests.support.programs import need

RULES = Path(__file__).parents[2] / "deploy" / "alerts.yml"


def promtool(*arguments):
    done = subprocess.run([need("promtool"), *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_promtool_accepts_the_rules():
    promtool("check", "rules", RULES)


@pytest.mark.parametrize(
    ("alert", "metric", "values", "summary"),
    [
        ("CrescentStoreAway", "available", "1 0 0 0", "a cannot store moves, so its races stand still"),
        ("CrescentReplicaBehind", "unreplicated", "0 1 1 1", "a stores moves that no replica has, so do not fail over"),
    ],
)
def test_trouble_with_the_store_raises_its_alert(tmp_path, alert, metric, values, summary):
    series = {"series": f'crescent_store_{metric}{{instance="a"}}', "values": values}
    fired = {"exp_labels": {"instance": "a", "severity": "critical"}}
    fired["exp_annotations"] = {"summary": summary}
    check = {"eval_time": "3m", "alertname": alert, "exp_alerts": [fired]}
    test = {
        "rule_files": [str(RULES)],
        "tests": [{"interval": "1m", "input_series": [series], "alert_rule_test": [check]}],
    }
    (tmp_path / "test.yml").write_text(json.dumps(test))
    promtool("test", "rules", tmp_path / "test.yml")


def test_the_rules_name_only_metrics_that_exist():
    metrics.REFUSALS.labels("limit"), metrics.DROPPED.labels("message_rate")
    served = set(re.findall(r"^crescent_\w+", generate_latest().decode(), re.MULTILINE))
    assert set(re.findall(r"crescent_\w+", RULES.read_text())) <= served
