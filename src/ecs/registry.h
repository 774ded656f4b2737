// The code that content can name and that worlds run: what the modules and the host have registered.
#ifndef ATH_ECS_REGISTRY_H
#define ATH_ECS_REGISTRY_H

#include "athanor/entity.h"
#include "athanor/world.h"
#include "base/memory.h"
#include "ecs/slots.h"

typedef struct ath_timer ath_timer;
typedef struct ath_loader ath_loader;
typedef struct ath_writer ath_writer;
typedef struct ath_reader ath_reader;

// Every member is optional.
typedef struct ath_module {
    // Registers components, hooks, effects, kinds of definition, timers and listeners.
    void (*declare)(ath_content *content);
    // Runs once every definition has loaded without error, for checks and tables that need several of them.
    void (*link)(ath_loader *loader);

    // What it keeps in each world besides components. The state starts zeroed, and `destroy` must cope with any
    // point at which `create` or `copy` ran out of memory.
    ath_state_slot slot;
    size_t state_size;
    void (*create)(ath_world *world);
    void (*destroy)(ath_world *world);
    // `to` has the same content and grid, and its entities already, but may have been in any state before.
    void (*copy)(ath_world *to, const ath_world *from);
    // For saves and the hash: what components and timers do not hold. Logical values only, in an order that history
    // and sleep do not affect.
    void (*save)(const ath_world *world, ath_writer *writer);
    // In a new world that has its entities, for which no hooks have run: reads that back, works out all that is
    // derived, and refuses what would break the module's assumptions. The content may have been edited.
    void (*restore)(ath_world *world, ath_reader *reader);
    // An entity has been copied in from another world, and field tables have seen to its references and instants.
    // This sees to what they cannot say, such as counts of phases.
    void (*arrive)(ath_world *to, uint32_t index, const ath_world *from);
} ath_module;

typedef struct ath_hook {
    ath_id component;
    bool from_host;
    ath_hook_fn *run;
    void *user;
    bool keeps_index; // see ath_declare_index()
} ath_hook;

// Runs with the signal as the world's cause.
typedef void ath_listener_fn(ath_world *world, const ath_event *signal);

typedef struct ath_listener {
    uint32_t signal;
    ath_id needs; // a component that the subject must have, or 0; until some entity has it, listening is free
    ath_listener_fn *run;
    bool is_for_blame; // `needs` is asked of the one to blame
    uint32_t next;     // for the same signal, plus 1
    // Optional. Is asked in place of whether the subject has `needs`, which then only says when to start listening.
    bool (*cares)(const ath_world *world, const ath_event *signal);
} ath_listener;

typedef struct ath_timer_def {
    // Fires the first, and may go on with those that share its kind and instant: see ath_fire_each().
    void (*fire)(ath_world *world, const ath_timer *timers, uint32_t count);
    // False once it has been cancelled. It is fired regardless, and must then ask the same. NULL if it never is.
    bool (*is_live)(const ath_world *world, const ath_timer *timer);
    ath_kind what;
    bool stays_behind; // when its subject moves to another world
    // Optional. Is shown each live one from a save, and says whether it is safe to fire.
    bool (*restore)(ath_world *world, const ath_timer *timer);
    bool forgets_serial; // it is compared with a count that no save holds, and both start again from 0
} ath_timer_def;

// A system, an effect kind or a section: code with a name.
typedef struct ath_registration {
    ath_kind kind;
    const char *name;
    const ath_shape *shape;
    const void *def; // a copy of what was passed in
} ath_registration;

typedef struct ath_registry {
    const ath_module *const *modules;
    uint32_t module_count;
    uint32_t own_systems; // those after them are the host's
    ATH_ARRAY(ath_registration) named;
    ATH_ARRAY(ath_hook) hooks;
    ATH_ARRAY(ath_listener) listeners;
    uint32_t first_listeners[ATH_SIGNAL_KIND_COUNT]; // plus 1
    ath_timer_def timers[ATH_TIMER_KIND_COUNT];
} ath_registry;

#endif
