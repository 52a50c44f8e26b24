#!/bin/sh
# One turn over gRPC, with grpcurl and jq: sh grpcurl.sh [HOST:PORT]
# The server has reflection, so no proto file is needed.
set -eu
address=${1:-localhost:50051}

echo "See what the server offers."
grpcurl -plaintext "$address" list

echo "Become a player. The token is shown once."
token=$(grpcurl -plaintext -d '{"name": "Grace", "program": true}' \
  "$address" kamchatka.v1.PlayerService/CreatePlayer | jq -er .token)

call() {
  grpcurl -plaintext -H "authorization: Bearer $token" -d "$2" \
    "$address" "kamchatka.v1.GameService/$1"
}
show() { printf %s "$reply" | jq -ec "$1"; }

echo "Open a game against two bots, and start it."
id=$(call CreateGame '{
  "rules": {"setup": "SETUP_AUTOMATIC"},
  "seats": [{"kind": "SEAT_KIND_PLAYER"},
            {"kind": "SEAT_KIND_BOT", "bot": "easy"}, {"kind": "SEAT_KIND_BOT", "bot": "easy"}]
}' | jq -er .game.id)
game="\"game_id\": \"$id\""
call StartGame "{$game, \"entropy\": \"any text of mine\"}" | jq -ec '.game | {id, phase}'

echo "Wait for the turn. A real client would follow WatchGame."
while :; do
  reply=$(call GetGame "{$game}")
  turn=$(show .game.turn_seat)
  [ "$turn" = 1 ] && break
  sleep 1
done

play() { reply=$(call Play "{$game, \"command\": $1}"); }

echo "Try to end the turn too soon. A refusal has a stable reason, and changes nothing."
call Play "{$game, \"command\": {\"end_turn\": {}}}" 2>&1 || true

echo "Place the reserve. 'legal' lists all that would be accepted."
play "$(show '.game.legal.place | {place: {troops: {(.territories[0]): .troops}}}')"
show '.move.changes'

echo "Attack until the target falls or the troops run out."
play "$(show '.game.legal.attacks[0] | {attack: {source: .sources[0], target: .targets[0], blitz: true}}')"
show '.move.events[].dice_rolled // empty | {attack, defense}'

if [ "$(show .game.phase)" = '"PHASE_OCCUPY"' ]; then
  echo "It fell. Send the rest in."
  play "$(show '{occupy: {troops: .game.legal.occupy_troops}}')"
fi

echo "End the turn."
play '{"end_turn": {}}'
show '.move.events[].turn_started // empty | {next_seat: .seat}'
