"""What the players have to do with one another: follows, chat, challenges and a report."""

from itertools import permutations
from typing import Final

from accounts import automation
from accounts.chat import moderation
from accounts.chat.models import Preset
from accounts.chat.saying import say
from accounts.models import User
from accounts.social import relations
from config.hosting.demo.stage import Habits, Stage
from games.matchmaking import challenges
from games.play.chat import GameChat

PROGRAM: Final = "demo-robot"


def follow(stage: Stage) -> None:
    for one, other in permutations(stage.users[:4], 2):
        relations.follow(one, other)


def challenge_and_talk(stage: Stage) -> None:
    """One game with good manners, and a watcher without them, whom the staff get to judge."""
    star, friend, *_, heckler = stage.users
    with stage.turn():
        sent = challenges.send(friend, star, stage.rulesets["classic"], rated=True)
        game_id = str(challenges.accept(star, sent.pk).game_id)
        say(friend, GameChat(game_id), preset=Preset.GOOD_LUCK)
        stage.play_out(game_id)
        chat = GameChat(game_id)
        say(star, chat, preset=Preset.GOOD_GAME)
        say(friend, chat, text="I always see the striped ones last.")
        heckle = say(heckler, chat, text="My cat finds sets faster than you two.")
        moderation.report(friend, heckler.username, "Demo: an unkind remark.", heckle.pk)


def challenge_a_program(stage: Stage) -> None:
    program = User.objects.create_user(PROGRAM, date_joined=stage.now)
    automation.automate(program)
    stage.habits[PROGRAM] = Habits(seconds=5)
    with stage.turn():
        sent = challenges.send(stage.users[0], program, stage.rulesets["classic"])
        stage.play_out(str(challenges.accept(program, sent.pk).game_id))
