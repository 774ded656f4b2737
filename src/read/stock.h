// The files of content/, which the build turns into C.
#ifndef ATH_READ_STOCK_H
#define ATH_READ_STOCK_H

#include "athanor/content.h"

extern const ath_source ath_stock_files[];
extern const uint32_t ath_stock_file_count;

#endif
