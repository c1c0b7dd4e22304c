from redis import Redis as RedisClient

from games.api.advising import REQUESTS
from tests.support.services import Redis
from tests.support.site import Site
from tests.support.waiting import until


def test_a_limit_holds_across_processes_and_gives_way_while_redis_is_down(tmp_path, postgres):
    redis = Redis()
    settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with redis, Site(tmp_path, 2, FARKEL_RATE_LIMITS="on", **settings) as site:
        site.expects_tracebacks = True

        def ask(via):
            return site.post("/api/advice", {"scores": [0, 0]}, via).status_code

        def counter():
            return next(client.scan_iter(f"*:limit:{REQUESTS.name}:127.0.0.1:*"), None)

        client = RedisClient.from_url(redis.url)
        assert ask(0) == 200
        assert client.ttl(counter()) > 0
        client.incr(counter(), REQUESTS.most - 2)
        assert [ask(1), ask(0), ask(1)] == [200, 429, 429]

        redis.stop()
        assert [ask(0), ask(1), ask(0)] == [200, 200, 200]

        redis.start()
        until(lambda: ask(0) == 200 and counter(), "counting to begin again")
