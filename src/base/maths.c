#include "base/maths.h"

#include "athanor/reflect.h"
#include "base/letters.h"

#include <math.h>

static int64_t to_fixed(double value, int64_t unit, int64_t most) {
    const double scaled = value * (double)unit;
    return fabs(scaled) <= (double)most ? ath_round(scaled) : INT64_MIN;
}

ath_time ath_seconds(double seconds) {
    return to_fixed(seconds, ATH_SECOND, ATH_MAX_TIME);
}

ath_amount ath_units(double units) {
    return to_fixed(units, ATH_UNIT, ATH_MAX_AMOUNT);
}

double ath_cosine(double degrees) {
    const double turned = fabs(degrees - 360 * (double)ath_round(degrees / 360));
    const double x = (90 - turned) * (3.141592653589793 / 180);
    // The series for the sine of the complement, from its smallest term up.
    double sum = 1;
    for (int32_t n = 20; n > 0; n -= 2) {
        sum = 1 - sum * x * x / (n * (n + 1));
    }
    return turned == 0 ? 1 : turned == 180 ? -1 : x * sum;
}

double ath_as_written(float value) {
    double scale = 1;
    for (int32_t places = 0; places <= 12 && fabs(value * scale) < 1e7; places++) {
        const double written = (double)ath_round(value * scale) / scale;
        if ((float)written == value) {
            return written;
        }
        scale *= 10;
    }
    return value;
}

typedef struct decimal {
    uint64_t digits;
    int32_t exponent;
    bool any;
} decimal;

static const char *read_digits(const char *text, decimal *number, bool fraction) {
    for (; ath_is_digit(*text); text++) {
        number->any = true;
        if (number->digits < UINT64_MAX / 10 - 1) {
            number->digits = number->digits * 10 + (uint64_t)(*text - '0');
            number->exponent -= fraction;
        } else {
            number->exponent += !fraction;
        }
    }
    return text;
}

static const char *read_exponent(const char *text, decimal *number) {
    const bool negative = *text == '-';
    text += negative || *text == '+';
    number->any &= ath_is_digit(*text);
    int32_t exponent = 0;
    for (; ath_is_digit(*text); text++) {
        exponent = exponent < 10000 ? exponent * 10 + (*text - '0') : exponent;
    }
    number->exponent += negative ? -exponent : exponent;
    return text;
}

// strtod would follow the host's locale. This is exact up to 15 digits and 22 places, and the same everywhere beyond.
bool ath_parse_number(const char *text, double *number) {
    if (!text || !number) {
        return false;
    }
    const bool negative = *text == '-';
    decimal read = {0};
    text = read_digits(text + (negative || *text == '+'), &read, false);
    if (*text == '.') {
        text = read_digits(text + 1, &read, true);
    }
    if (*text == 'e' || *text == 'E') {
        text = read_exponent(text + 1, &read);
    }
    double scale = 1;
    for (int32_t i = 0; read.digits && i < 400 && i < (read.exponent < 0 ? -read.exponent : read.exponent); i++) {
        scale *= 10;
    }
    const double size = read.exponent < 0 ? (double)read.digits / scale : (double)read.digits * scale;
    *number = negative && size > 0 ? -size : size;
    return read.any && !*text && isfinite(size);
}
