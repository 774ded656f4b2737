// For functions that take a format. It stands apart from text.h, which bindings are generated from.
#ifndef SCENARIO_VARIADIC_H
#define SCENARIO_VARIADIC_H

#include "scenario/text.h"

#include <stdarg.h>

// As text_format().
void text_format_list(text_line *line, const char *format, va_list arguments);

#endif
