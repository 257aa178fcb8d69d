import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from config.common.request_size import cutting_long_bodies
from config.hosting.tuning import CollectingBetweenRequests, tune_process

tune_process()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = cutting_long_bodies(get_asgi_application())

# These need the models, which are ready only now.
from config.hosting.lifespan import lifespan  # noqa: E402
from config.hosting.static_memory import StaticMemory  # noqa: E402
from config.hosting.turns import FewAtOnce, OneByOne  # noqa: E402
from config.routing import sockets  # noqa: E402

http = StaticMemory(OneByOne(CollectingBetweenRequests(FewAtOnce(pages))))
application = ProtocolTypeRouter({"http": http, "websocket": sockets, "lifespan": lifespan})
