import http.client
import threading
from contextlib import ExitStack, closing

from waitress.server import create_server

from listbuilder.work import threads


def test_only_a_crowded_process_hangs_up_so_that_another_can_take_the_browser(monkeypatch):
    monkeypatch.setattr(threads, "WAITING_THREADS", 1)
    in_hand, go_on = threading.Semaphore(0), threading.Event()

    def application(environ, start_response):
        if environ["PATH_INFO"] == "/slow":
            in_hand.release()
            go_on.wait(30)
        start_response("200 OK", [("Content-Length", "2")])
        return [b"ok"]

    server = create_server(application, listen="127.0.0.1:0", threads=8, asyncore_loop_timeout=0.05)
    server.task_dispatcher = threads._TwoPools(server.task_dispatcher)
    serving = threading.Thread(target=server.run, daemon=True)
    serving.start()
    with ExitStack() as stack:

        def ask(path):
            line = http.client.HTTPConnection("127.0.0.1", server.effective_port, timeout=30)
            stack.enter_context(closing(line)).request("GET", path)
            return line

        slow = []
        for _ in range(threads.CROWDED):
            slow.append(ask("/slow"))
            assert in_hand.acquire(timeout=30)
        last = ask("/").getresponse()
        go_on.set()
        assert (last.read(), last.will_close) == (b"ok", True)
        assert not slow[1].getresponse().will_close
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)
    serving.join(30)
