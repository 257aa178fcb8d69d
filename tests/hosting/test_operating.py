"""Start-up checks, metrics, logs and proxies."""

import re
import sqlite3
from contextlib import closing

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from config.common.locks import Lock
from tests.support.server import Server, skip_migrating, tercet
from tests.support.services import free_port, wait_until


def serve(folder, **env):
    done = tercet(folder, "serve", f"--port={free_port()}", **env)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


@pytest.mark.processes
def test_a_second_server_on_one_sqlite_file_is_refused(tmp_path):
    with Server(tmp_path):
        same_file = f"sqlite:///{tmp_path}/tercet.sqlite3"
        assert "its own TERCET_DATA_DIR" in serve(tmp_path / "other", DATABASE_URL=same_file)


def test_a_second_server_on_postgresql_needs_redis_even_after_connections_drop(
    tmp_path, postgres, migrated_database
):
    url = migrated_database()

    def ask(query):
        with psycopg.connect(url) as session:
            return session.execute(query).fetchone()

    with Server(tmp_path, env={"DATABASE_URL": url}) as first:
        game = (ada := first.guest()).deal()
        postgres.drop_connections(url)
        ada.take_sets(game)
        wait_until(lambda: ask("SELECT pid FROM pg_locks WHERE locktype = 'advisory'"))
        assert "REDIS_URL" in serve(tmp_path / "other", **first.env)

        # This time, another server gets to the lock first.
        with psycopg.connect(url, autocommit=True) as rival:
            rival.execute(
                "SELECT pg_terminate_backend(pid), pg_advisory_lock(%s) "
                "FROM pg_locks WHERE locktype = 'advisory' AND objid = %s",
                [Lock.ONLY_SERVER.value] * 2,
            )
            assert first.process.wait(20) == 1
        assert "Another Tercet is already serving" in first.log


@pytest.mark.processes
def test_a_database_newer_than_the_code_is_refused(tmp_path):
    skip_migrating(tmp_path)
    with closing(sqlite3.connect(tmp_path / "tercet.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'clubs', '0001', '2040-01-01')"
        )
    assert "Upgrade Tercet" in serve(tmp_path)


@pytest.mark.processes
def test_the_deployment_check_is_clean_with_https(tmp_path):
    check = ("check", "--deploy", "--fail-level=WARNING")
    assert tercet(tmp_path, *check).returncode == 1
    for proxies in ("", "127.0.0.1"):
        env = {"TERCET_URL": "https://set.example.org", "TERCET_TRUSTED_PROXIES": proxies}
        done = tercet(tmp_path, *check, **env)
        assert (done.returncode, done.stderr) == (0, "")


def test_there_are_no_metrics_without_a_token(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_metrics_need_their_token_and_sum_all_workers(new_server):
    def read():
        text = server.http.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
        families = text_string_to_metric_families(text)
        return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}

    with new_server(TERCET_METRICS_TOKEN="sesame") as server:
        ada = server.guest()
        assert server.http.get("/metrics", headers=ada.headers).status_code == 401
        ada.take_sets(game := ada.deal(), 5)
        with ada.socket(game), ada.socket(game), ada.socket(game):
            figures = read()
            assert figures["tercet_sockets",] == 3
            assert figures["tercet_commands_total", "ok"] == 6
            assert figures["tercet_games", "playing"] == 1
            assert figures["tercet_request_seconds_count", "api/v1/guests/", "2xx"] == 1
            if len(workers := server.workers) > 1:
                for worker in workers:
                    worker.kill()
                wait_until(lambda: server.is_ready() and read()["tercet_sockets",] == 0, 60)


@pytest.mark.processes
def test_the_log_holds_no_secrets(tmp_path):
    # With debugging on, every request is logged.
    with Server(tmp_path, env={"TERCET_DEBUG": "on"}) as server:
        link, ada = server.run("adduser", "ada").split()[1], server.guest()
        token = ada.headers["Authorization"].split()[1]
        server.http.post(link, data={"password1": "hunter2"})
        of_clubs = ["/clubs/join/hunter2/", "/clubs/calendars/hunter2.ics"]
        for path in (f"/?token={token}", "/tournaments/abcdefgh/seat/hunter2/", *of_clubs):
            server.http.get(path)
        server.http.get("/api/v1/clubs/codes/hunter2/")
        server.http.get("/accounts/login/", params={"next": link})
        assert server.log.count("[hidden]") >= 4
        secrets = ["hunter2", token, re.split("[-/]", link)[-2]]
        assert [secret for secret in secrets if secret in server.log] == []
