// What `athanor why` can be asked about.
#ifndef CLI_SUBJECT_H
#define CLI_SUBJECT_H

#include "scenario/run.h"

typedef enum cli_topic {
    ABOUT_DEATHS,
    ABOUT_ENTITY,
    ABOUT_FIRE,
    ABOUT_STATUS,
    ABOUT_ATTRIBUTE,
    ABOUT_POOL,
    ABOUT_CELL,
    ABOUT_EVENT
} cli_topic;

typedef struct cli_subject {
    cli_topic topic;
    ath_entity entity;
    ath_id id; // of the status, the attribute or the pool
    ath_cell cell;
    uint64_t event;
} cli_subject;

// `text` is NULL for no subject. False after printing what is wrong.
bool cli_parse_subject(scn_run *run, const char *text, cli_subject *subject);

#endif
