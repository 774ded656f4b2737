// Colours, as the view works with them.
#ifndef VIEW_COLOUR_H
#define VIEW_COLOUR_H

// Each from 0 to 255.
typedef struct view_colour {
    float red, green, blue;
} view_colour;

// `share` is of `to`, and is held between 0 and 1.
view_colour view_mix(view_colour from, view_colour to, float share);

#endif
