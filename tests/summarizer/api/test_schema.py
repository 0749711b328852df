"""Schemathesis sends each operation requests that fit its schema, and requests that do not."""

import subprocess
import sys

from summarizer.service import tokens


def test_no_request_gives_a_server_error_or_an_answer_outside_the_schema(
    world, live_server, settings, tmp_path
):
    settings.SUBMISSIONS_PER_MINUTE = settings.MAX_WAITING_JOBS = 0
    _, secret = tokens.issue(world.owner, "schemathesis")
    # Real ids, or nearly every request would end at a 404.
    rows = {
        "jobs": world.job,
        "collections": world.collection,
        "runs": world.run,
        "uploads": world.upload,
        "job-sets": world.job_set,
    }
    config = [
        f'[[operations]]\ninclude-path-regex = "^/api/{kind}/.pk"\n'
        f'parameters = {{ "path.pk" = {row.pk} }}\n'
        for kind, row in rows.items()
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    result = subprocess.run(
        [
            *(
                sys.executable,
                "-m",
                "schemathesis.cli",
                "run",
                f"{live_server.url}/api/openapi.json",
            ),
            *("--header", f"Authorization: Bearer {secret}"),
            # They would take the token and the rows from the rest of the run.
            *("--exclude-method", "DELETE"),
            *("--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"),
            *("--phases", "examples,coverage,fuzzing", "--max-examples", "8", "--seed", "1"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(result.stdout)
    assert result.returncode == 0, result.stdout + result.stderr
