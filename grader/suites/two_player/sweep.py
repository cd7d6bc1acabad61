"""Scripts that between them play every legal move of a small game, and try a refused move in each position."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from ...actions.moves import ATTEMPTS, Action, Kind, Position, Script, action_for
from .coverage import Coverage
from .moments import KEEPS_TURN, Setting
from .targeted import junk

Edge = tuple[Any, Action, int]  # a move, its action, and the number of the position that it gives


class Graph:
    """Every reachable position, numbered nearest first."""

    def __init__(self, start: Position) -> None:
        self.states = [start]
        self.edges: list[list[Edge]] = []
        numbers, actions = {start: 0}, {}
        for state in self.states:
            edges = []
            for move in state.legal_moves():
                after = state.play(move)
                if (number := numbers.setdefault(after, len(self.states))) == len(self.states):
                    self.states.append(after)
                if move not in actions:
                    actions[move] = action_for(state, move)
                edges.append((move, actions[move], number))
            self.edges.append(edges)


def _worth_trying(failed: Collection[str]) -> list[Kind]:
    return [kind for kind, name in ATTEMPTS.items() if name not in failed and KEEPS_TURN not in failed]


class Sweep:
    """Every script keeps to shortest routes, so the shortest finding among them is the shortest there is."""

    def __init__(self, setting: Setting, coverage: Coverage) -> None:
        self._plan, self._offers, self._coverage = setting.plan, setting.conventions.offers, coverage
        self.graph = Graph(setting.plan.start)
        self._turns = count()

    def scripts(self, failed: Collection[str]) -> Iterator[Script]:
        """One round. A fault cuts scripts short, and the next round gets round it to what they missed."""
        graph, coverage = self.graph, self._coverage
        routes = self._routes()
        done = coverage.played | coverage.blocked
        left = {
            n: [edge for edge in graph.edges[n] if (graph.states[n], edge[0]) not in done] for n in routes
        }
        untried = {n for n in routes if graph.edges[n] and graph.states[n] not in coverage.refused_in}
        kinds = _worth_trying(failed)
        for first, route in routes.items():
            while left[first] or (first in untried and kinds):
                script, at = list(route), first
                while True:
                    edge = left[at].pop() if left[at] else self._open_edge(at)
                    if at in untried:
                        untried.discard(at)
                        script += self._attempt(graph.states[at], edge[1], kinds)
                    script.append(edge[1])
                    on_route = len(routes.get(edge[2], ())) == len(routes[at]) + 1
                    at = edge[2]
                    if not (on_route and left[at]):
                        break
                yield (*script, *([] if graph.edges[at] else [self._plan.late(graph.states[at])]))

    def tour(self, failed: Collection[str]) -> Iterator[Script]:
        """One round of far fewer scripts, which reach each position by some one move."""
        graph, coverage = self.graph, self._coverage
        routes = self._routes()
        into: dict[int, list[tuple[int, Action]]] = defaultdict(list)
        for at in routes:
            for move, action, to in graph.edges[at]:
                if (
                    len(routes.get(to, ())) == len(routes[at]) + 1
                    and (graph.states[at], move) not in coverage.blocked
                ):
                    into[to].append((at, action))
        left = {n for n in routes if graph.states[n] not in coverage.positions}
        kinds = _worth_trying(failed)
        for last in reversed(routes):
            if last not in left or not last:
                continue
            script, at = [], last
            while at:
                left.discard(at)
                at, action = max(into[at], key=lambda step: step[0] in left)
                script += [action, *([] if script else self._attempt(graph.states[at], action, kinds))]
            yield (*script[::-1], *([] if graph.edges[last] else [self._plan.late(graph.states[last])]))

    def _routes(self) -> dict[int, Script]:
        """A shortest way to each position that avoids the moves known to go wrong."""
        graph, blocked = self.graph, self._coverage.blocked
        routes: dict[int, Script] = {0: ()}
        queue = [0]
        for at in queue:
            for move, action, to in graph.edges[at]:
                if to not in routes and not (blocked and (graph.states[at], move) in blocked):
                    routes[to] = (*routes[at], action)
                    queue.append(to)
        return routes

    def _open_edge(self, at: int) -> Edge:
        state, edges = self.graph.states[at], self.graph.edges[at]
        return next((edge for edge in edges if (state, edge[0]) not in self._coverage.blocked), edges[0])

    def _attempt(self, state: Position, then: Action, kinds: list[Kind]) -> list[Action]:
        """Mostly a move against the rules, since whether that is refused depends on the position."""
        turn = next(self._turns)
        for kind in sorted(kinds, key=lambda kind: kind is not {0: Kind.RANGE, 1: Kind.JUNK}.get(turn % 8)):
            if kind is Kind.ILLEGAL:
                found = self._plan.illegal(state, then)
            else:
                found = self._plan.off_board(then) if kind is Kind.RANGE else junk(state, then)
            if offered := [action for action in found if self._offers(action)]:
                return [offered[turn // 8 % len(offered)]]
        return []
