#!/bin/sh
# One turn over REST, with curl and jq: sh curl.sh [URL]
set -eu
url=${1:-http://localhost:8080}

echo "Become a player. The token is shown once."
token=$(curl -sS --fail-with-body "$url/v1/players" -H 'Content-Type: application/json' \
  -d '{"name": "Curly", "program": true}' | jq -er .token)

get() { curl -sS "$url$1" -H "Authorization: Bearer $token"; }
post() {
  curl -sS "$url$1" -H "Authorization: Bearer $token" -H 'Content-Type: application/json' -d "$2"
}
show() { printf %s "$reply" | jq -ec "$1"; }

echo "Open a game against two bots, and start it."
id=$(post /v1/games '{
  "rules": {"setup": "SETUP_AUTOMATIC"},
  "seats": [{"kind": "SEAT_KIND_PLAYER"},
            {"kind": "SEAT_KIND_BOT", "bot": "easy"}, {"kind": "SEAT_KIND_BOT", "bot": "easy"}]
}' | jq -er .game.id)
post "/v1/games/$id/start" '{"entropy": "any text of mine"}' | jq -ec '.game | {id, phase}'

echo "Wait for the turn. A real client would follow /v1/games/$id/stream."
while :; do
  reply=$(get "/v1/games/$id")
  turn=$(show .game.turn_seat)
  [ "$turn" = 1 ] && break
  sleep 1
done

play() { reply=$(post "/v1/games/$id/moves" "{\"command\": $1}"); }

echo "Try to end the turn too soon. A refusal has a stable reason, and changes nothing."
post "/v1/games/$id/moves" '{"command": {"end_turn": {}}}' | jq -ec '{reason, metadata, detail}'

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
