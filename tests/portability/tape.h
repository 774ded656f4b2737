// A tape is the parsed trees of a load's sources, in the order that they are asked for, for builds without parsers.
#ifndef TESTS_PORTABILITY_TAPE_H
#define TESTS_PORTABILITY_TAPE_H

#include <stdint.h>

// In place of an ath_tree_node.
enum { TAPE_END_OF_SOURCE = 1000 };

// The arguments of one ath_tree_add(), in the byte order that all the targets share. The text follows.
typedef struct tape_record {
    uint32_t node, line, column, length;
} tape_record;

#endif
