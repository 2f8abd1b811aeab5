name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
        working-directory: deploy
    steps:
      - uses: actions/checkout@v4
      - run: cp example.env .env && echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >> .env
      - run: docker compose build
      - name: Play a turn on each database
        run: |
          for file in compose.yaml compose.postgres.yaml; do
            echo '{"user": "ann", "command": "daily"}' |
              docker compose --file "$file" run --rm -T hunch play --json | grep "Question 1"
          done
