// Events as JSON Lines.
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "scenario/scenario.h"

#include <stdio.h>

void cli_write_quoted(FILE *stream, const char *text);
void cli_print_json(const scn_run *run, const ath_event *event);

#endif
