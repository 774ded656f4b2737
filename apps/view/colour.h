// Colours, as the view works with them.
#ifndef VIEW_COLOUR_H
#define VIEW_COLOUR_H

// Each from 0 to 255. A light may be brighter.
typedef struct view_colour {
    float red, green, blue;
} view_colour;

#define VIEW_BLACK ((view_colour){0, 0, 0})
#define VIEW_WHITE ((view_colour){255, 255, 255})

// A NaN gives `least`.
static inline float view_clamp(float value, float least, float most) {
    const float raised = value > least ? value : least;
    return raised < most ? raised : most;
}

// `share` is of `to`, and is held between 0 and 1.
static inline view_colour view_mix(view_colour from, view_colour to, float share) {
    share = view_clamp(share, 0, 1);
    return (view_colour){from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
                         from.blue + (to.blue - from.blue) * share};
}

static inline view_colour view_scale(view_colour colour, float factor) {
    return (view_colour){colour.red * factor, colour.green * factor, colour.blue * factor};
}

static inline view_colour view_add(view_colour a, view_colour b) {
    return (view_colour){a.red + b.red, a.green + b.green, a.blue + b.blue};
}

// How a colour looks under a light. White leaves it as it is.
static inline view_colour view_lit(view_colour colour, view_colour light) {
    const view_colour product = {colour.red * light.red, colour.green * light.green, colour.blue * light.blue};
    const view_colour lit = view_scale(product, 1.0F / 255);
    return (view_colour){view_clamp(lit.red, 0, 255), view_clamp(lit.green, 0, 255), view_clamp(lit.blue, 0, 255)};
}

// "#4f7942" or "#4a4". Anything else gets a light colour that depends on the name.
view_colour view_colour_of(const char *tint, const char *name);

#endif
