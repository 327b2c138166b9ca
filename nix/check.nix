# The finished package gives each kind of verdict, from / and with no environment.
{ runCommand, rei-checker }:
runCommand "rei-checker-verdicts" { } ''
  ledger="$PWD/ledger.jsonl"
  cd /

  expect() {
    answer=$(env -i ${rei-checker}/bin/rei-checker --ledger "$ledger" verify --timeout-ms 60000 "$1") || true
    echo "$1: $answer"
    grep -q "$2" <<< "$answer"
  }
  expect '1 + 1 = 2' '"verdict":"VALID"'
  expect '1/3 = 1/4' '"verdict":"INVALID"'
  expect '∀ n : ℕ, n < n + 1' '"verdict":"VALID"'
  expect '1 + = 2' '"reason_code":"PARSE_FAILURE"'

  touch "$out"
''
