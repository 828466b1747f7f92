#!/usr/bin/env python3
"""Answers the questions of one task of a Palmares campaign, and submits the run.

1. Write your system in answer(), below.
2. Make a token under "My account" on the site, and set PALMARES_TOKEN to it.
3. python3 THIS_FILE --check    checks the run, and submits nothing.
4. python3 THIS_FILE            submits it, and prints its receipt.

It needs Python 3.9 or later, and no package. Change it as you like.
"""

from __future__ import annotations

import argparse
import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path
from typing import Any, NoReturn

TITLE = ""
SERVER = ""
CAMPAIGN = ""
TASK = ""
LANGUAGE = "en"
# If the organizers have a format of their own, answer() is not used: make the file yourself, and give it with --file.
OWN_FORMAT = False

# What a response may hold.
COLUMNS: dict[str, str] = {}


def answer(question: dict[str, Any]) -> list[dict[str, Any]]:
    """Your system. Returns its responses to one question, the best first, or [] for none.

    The question has "id", "text", "type", and any other column that the organizers released.
    """
    # For example: return []
    raise NotWritten


# The rest talks to the server, and needs no change.


class NotWritten(Exception):
    """answer() is still as it was downloaded."""


class Failure(Exception):
    """A cause to print as it is, with the HTTP status if the server refused."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def say(en: str, fr: str) -> str:
    return fr if LANGUAGE == "fr" else en


def tell(message: str) -> None:
    print(message, file=sys.stderr)


class NoRedirection(urllib.request.HTTPRedirectHandler):
    """A redirection would carry the token to another address."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Task:
    """The task's routes in the HTTP API."""

    def __init__(self) -> None:
        self.server = (os.environ.get("PALMARES_URL") or SERVER).strip().rstrip("/")
        self.token = os.environ.get("PALMARES_TOKEN", "").strip()
        if not self.server.lower().startswith(("http://", "https://")):
            raise Failure(
                say(
                    "PALMARES_URL must start with http:// or https://.",
                    "PALMARES_URL doit commencer par http:// ou https://.",
                )
            )
        if not (self.token and self.token.isascii() and self.token.isprintable()):
            raise Failure(self.token_help())

    def token_help(self) -> str:
        return say(
            f"Set PALMARES_TOKEN to a valid token. You can make one at {self.server}/account",
            f"Mettez un jeton valide dans PALMARES_TOKEN. Vous pouvez en créer un sur {self.server}/account",
        )

    def call(self, route: str, body: bytes | None = None, content_type: str | None = None) -> bytes:
        address = f"{self.server}/api/campaigns/{CAMPAIGN}/tasks/{TASK}/{route}"
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Language": LANGUAGE}
        if content_type:
            headers["Content-Type"] = content_type
        request = urllib.request.Request(address, body, headers)
        try:
            with urllib.request.build_opener(NoRedirection).open(request, timeout=300) as reply:
                return bytes(reply.read())
        except urllib.error.HTTPError as refusal:
            raise Failure(self.explain(refusal), refusal.code) from None
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            message = say(f"Cannot reach {self.server}: {cause}", f"Impossible de joindre {self.server} : {cause}")
            raise Failure(message) from None

    def explain(self, refusal: urllib.error.HTTPError) -> str:
        try:
            message = str(json.load(refusal)["message"])
        except (ValueError, KeyError, TypeError):
            # It comes from a proxy, or from another site.
            return say(
                f"{self.server} answered with HTTP {refusal.code}. If the site has moved, set PALMARES_URL.",
                f"{self.server} a répondu par HTTP {refusal.code}. Si le site a déménagé, définissez PALMARES_URL.",
            )
        return f"{message}\n{self.token_help()}" if refusal.code == 401 else message

    def get(self, route: str) -> Any:
        return json.loads(self.call(route))

    def upload(self, route: str, file: Path, fields: dict[str, str]) -> Any:
        boundary = uuid.uuid4().hex
        opening = f"--{boundary}\r\nContent-Disposition: form-data; name="
        file_name = "".join(letter if letter.isprintable() and letter not in '"\\' else "_" for letter in file.name)
        head = "".join(f'{opening}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
        head += f'{opening}"file"; filename="{file_name}"\r\nContent-Type: application/octet-stream\r\n\r\n'
        body = head.encode(errors="replace") + read(file) + f"\r\n--{boundary}--\r\n".encode()
        return json.loads(self.call(route, body, f"multipart/form-data; boundary={boundary}"))


def read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Failure(say(f"Cannot read {file}: ", f"Impossible de lire {file} : ") + str(error.strerror)) from None


def responses_to(question: dict[str, Any]) -> list[dict[str, Any]]:
    responses = answer(question)
    if isinstance(responses, list) and all(isinstance(one, dict) for one in responses):
        return [{"question": question["id"], **one} for one in responses]
    given = f"{responses!r:.80}"
    columns = ", ".join(COLUMNS)
    raise Failure(
        say(
            f"answer() must return a list of dictionaries ({columns}). For {question['id']}, it gave {given}",
            f"answer() doit rendre une liste de dictionnaires ({columns}). Pour {question['id']}, elle a rendu {given}",
        )
    )


def write_run(task: Task) -> Path:
    """The run is saved before it is sent, so that a refusal or an outage loses no work."""
    questions = [json.loads(line) for line in task.call("released-questions/file").splitlines()]
    tell(say(f"Questions: {len(questions)}", f"Questions : {len(questions)}"))
    file = Path(f"{TASK}-run.jsonl")
    draft = Path(f"{file}.part")
    with draft.open("w", encoding="utf-8", errors="backslashreplace") as lines:
        for question in questions:
            for response in responses_to(question):
                # NumPy's numbers, and the like, go as their text.
                print(json.dumps(response, ensure_ascii=False, default=str), file=lines)
    draft.replace(file)
    tell(
        say(
            f"The run is in {file}. To send it without answering again: --file {file}",
            f"Le run est dans {file}. Pour l’envoyer sans répondre de nouveau : --file {file}",
        )
    )
    return file


def ask_for_file(task: Task) -> NoReturn:
    if questions := task.call("released-questions/file"):
        file = Path(f"{TASK}-questions.jsonl")
        file.write_bytes(questions)
        tell(say(f"The questions are in {file}.", f"Les questions sont dans {file}."))
    raise Failure(
        say(
            "This task's runs have the organizers' own format. Make yours, and give it with --file.",
            "Les runs de cette tâche ont un format propre aux organisateurs. Créez le vôtre, et donnez-le avec --file.",
        )
    )


def check(task: Task, file: Path) -> None:
    report = task.upload("run-check", file, {})
    print_problems(report)
    if not report["valid"]:
        raise Failure(
            say("This run would be refused. Nothing was submitted.", "Ce run serait refusé. Rien n’a été déposé.")
        )
    tell(say("The run passes the check.", "Le run passe la vérification."))


def print_problems(report: dict[str, Any], severities: tuple[str, ...] = ("error", "warning")) -> None:
    names = {"error": say("error", "erreur"), "warning": say("warning", "avertissement")}
    for problem in report["problems"]:
        place = problem["file"] if problem["line"] is None else f"{problem['file']}:{problem['line']}"
        if problem["severity"] in severities:
            tell(f"{place}: {names[problem['severity']]}: {problem['message']}")


def awaits_scorer(report: dict[str, Any]) -> bool:
    return report.get("scorer") in ("waiting", "running")


def checked_run(task: Task, run: str, scorer_seconds: float) -> Any:
    """Waits through an outage too, since the server already has the run."""
    give_up_at = time.monotonic() + scorer_seconds
    pause = 0.1
    while True:
        try:
            report = task.get(f"runs/{run}")
            if report["status"] != "checking" and not (awaits_scorer(report) and time.monotonic() < give_up_at):
                return report
        except Failure as failure:
            if failure.status is not None and failure.status < 500:
                raise
            tell(str(failure))
        time.sleep(pause)
        pause = min(pause * 1.5, 10)


def submit(task: Task, file: Path, fields: dict[str, str], scorer_seconds: float) -> None:
    run = task.upload("runs", file, fields)["id"]
    tell(
        say(
            "The server has the run, and keeps it even if you stop here. Waiting for its receipt.",
            "Le serveur a le run, et le garde même si vous arrêtez ici. En attente de son reçu.",
        )
    )
    report = checked_run(task, run, scorer_seconds)
    # The check has shown the warnings.
    print_problems(report, ("error",))
    for line in (report["scorerOutput"] or "").splitlines():
        tell("".join(letter if letter.isprintable() else " " for letter in line))
    if report["status"] in ("refused", "failed"):
        raise Failure(report["outcome"])
    if awaits_scorer(report):
        tell(report["outcome"])
    print(task.call(f"runs/{run}/receipt/file").decode(), end="")
    print_board(task, run)


def print_board(task: Task, run: str) -> None:
    """On a task with a leaderboard: the run's scores, and the uploads that the team has left."""
    try:
        own = task.get("leaderboard/own")
    except Failure as failure:
        # The run is accepted all the same.
        tell(str(failure))
        return
    has_units = len({column["unit"] for column in own["columns"]}) > 1
    for scored in (one for one in own["runs"] if one["id"] == run):
        for column, value, upper in zip(own["columns"], scored["values"], scored.get("uppers", scored["values"])):
            name = f"{column['measure']} ({column['unit']})" if has_units else column["measure"]
            if value is not None:
                print(f"{name}: {value:.4f}" + ("" if upper in (None, value) else f"–{upper:.4f}"))
    if own.get("grader"):
        print(
            say(
                f"Graded by the model {own['grader']}, and not by people: these are not the official scores.",
                f"Noté par le modèle {own['grader']}, et non par des personnes : ce ne sont pas les scores officiels.",
            )
        )
    if own["left"]:
        today = own["left"]["today"]
        total = own["left"]["inTotal"]
        print(
            say(
                f"Uploads left: {today} today, {total} in all",
                f"Dépôts restants : {today} aujourd’hui, {total} en tout",
            )
        )


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=TITLE.replace("%(", "% ("))
    only_check = say("only check the run, and submit nothing", "vérifier le run sans le déposer")
    name = say("the run's name (default: the file's)", "le nom du run (par défaut, celui du fichier)")
    file = say("send this file, and do not call answer()", "envoyer ce fichier, sans appeler answer()")
    wait = say("how long to wait for the organizers' scoring program", "durée d’attente du programme de notation")
    parser.add_argument("--check", action="store_true", help=only_check)
    parser.add_argument("--name", help=name)
    parser.add_argument("--description", help=say("how the system works", "le fonctionnement du système"))
    parser.add_argument("--file", type=Path, help=file)
    parser.add_argument("--wait", type=float, default=120, metavar="SECONDS", help=wait)
    return parser.parse_args()


def main() -> None:
    options = read_options()
    task = Task()
    if OWN_FORMAT and not options.file:
        ask_for_file(task)
    file = options.file or write_run(task)
    check(task, file)
    if not options.check:
        fields = {"name": options.name, "description": options.description}
        submit(task, file, {name: value for name, value in fields.items() if value is not None}, options.wait)


if __name__ == "__main__":
    try:
        main()
    except NotWritten:
        sys.exit(
            say(
                "Now write your system in answer(), at the top of this file. Nothing was submitted.",
                "Écrivez maintenant votre système dans answer(), en haut de ce fichier. Rien n’a été déposé.",
            )
        )
    except Failure as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(130)
