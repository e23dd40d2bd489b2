# Put the address of ordc's Git repository after "repo:", and the tag or commit that you use after "rev:".
repos:
  - repo: ORDC_REPOSITORY
    rev: ORDC_REVISION
    hooks:
      - id: ordc-fmt
      - id: ordc-check
      - id: ordc-test
