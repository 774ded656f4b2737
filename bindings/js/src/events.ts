// Events as plain objects, told apart by `kind`.
import type { Catalog } from './catalog.js';
import { wordOf } from './errors.js';
import * as abi from './generated/abi.js';
import type { EventTopics } from './generated/types.js';
import type { Runtime } from './runtime.js';
import type { Entity, Point } from './types.js';

export interface Passage {
    solid: boolean;
    /** By a `blocking` entity. */
    blocked: boolean;
    opaque: boolean;
}

export function passageOf(bits: number): Passage {
    return {
        solid: (bits & abi.ATH_PASSAGE_SOLID) !== 0,
        blocked: (bits & abi.ATH_PASSAGE_BLOCKED) !== 0,
        opaque: (bits & abi.ATH_PASSAGE_OPAQUE) !== 0,
    };
}

// What `detail` means in each kind that has one, and which kinds have a point.
const details = {
    passageChanged: (detail) => passageOf(detail),
    mutationRefused: (detail) => ({ reason: wordOf(abi.mutationRefusalNames, detail) }),
    spilled: (detail) => ({ isOnGrid: detail !== 0 }),
    castStarted: (detail, point) => ({ point: detail ? point() : null }),
    castFailed: (detail) => ({ reason: wordOf(abi.refusalNames, detail) }),
    castCancelled: (detail) => ({ reason: wordOf(abi.cancelReasonNames, detail) }),
    statusApplied: (detail) => ({ wasPresent: detail !== 0 }),
    statusEnded: (detail) => ({ reason: wordOf(abi.statusEndNames, detail) }),
    switched: (detail) => ({ on: detail !== 0 }),
    held: (detail) => ({ isHeld: detail !== 0 }),
    launched: (_, point) => ({ point: point() }),
    impact: (detail, point) => ({ reason: wordOf(abi.impactNames, detail), point: point() }),
    cue: (detail, point) => ({ lasts: detail !== 0, point: point() }),
    stepped: (detail) => ({ facing: detail * 45 }),
} satisfies Partial<Record<abi.EventKind, (detail: number, point: () => Point) => object>>;

interface Common<K> {
    kind: K;
    /** From 1, in the order that things happened. */
    id: number;
    /** The id of the event that led to this one; 0 for the game's own call, or the passing of time. */
    cause: number;
    time: number;
    blame: Entity;
    /** 0 in an event about the cell at `x` and `y`. */
    subject: Entity;
    other: Entity;
    spell: string | null;
    amount: number;
    x: number;
    y: number;
}

/** An event names its definition by kind: `damageType` in `damaged`, `stage` in `mutated`. */
export type WorldEvent<K extends abi.EventKind = abi.EventKind> = K extends unknown
    ? Common<K> &
          Record<EventTopics[K], string | null> &
          (K extends 'damaged' | 'ignited' ? { fluid: string | null } : unknown) &
          (K extends keyof typeof details ? ReturnType<(typeof details)[K]> : unknown)
    : never;

// Apart from readEvent, where the closure would cost an allocation for every event.
function addDetails(runtime: Runtime, at: number, event: Common<abi.EventKind>, kind: keyof typeof details): void {
    const point = (): Point => {
        // The point was packed into these.
        event.amount = event.x = event.y = 0;
        return runtime.receive(abi.Point, (result) => runtime.c.ath_event_point(at, result));
    };
    Object.assign(event, details[kind](runtime.getUint16(at + abi.Event.offsets.detail), point));
}

// A turn can have thousands, so this reads each field straight into the one object that it makes.
export function readEvent(catalog: Catalog, at: number): WorldEvent {
    const { runtime } = catalog;
    const { offsets } = abi.Event;
    const number = runtime.getUint16(at + offsets.kind);
    const kind = wordOf(abi.eventKindNames, number);
    const event: Common<abi.EventKind> & Record<string, unknown> = {
        kind,
        id: runtime.getLong(at + offsets.id),
        cause: runtime.getLong(at + offsets.cause),
        time: runtime.getTime(at + offsets.time),
        blame: runtime.getLong(at + offsets.blame),
        subject: runtime.getLong(at + offsets.subject),
        other: runtime.getLong(at + offsets.other),
        spell: catalog.name('spell', runtime.getUint32(at + offsets.spell)),
        amount: runtime.getAmount(at + offsets.amount),
        x: runtime.getInt16(at + offsets.x),
        y: runtime.getInt16(at + offsets.y),
    };
    const topic = abi.kindNames[runtime.c.ath_event_what(number)];
    if (topic) {
        event[topic] = catalog.name(topic, runtime.getUint32(at + offsets.what));
    }
    if (kind === 'damaged' || kind === 'ignited') {
        event['fluid'] = catalog.name('material', runtime.getUint16(at + offsets.detail));
    } else if (kind in details) {
        addDetails(runtime, at, event, kind as keyof typeof details);
    }
    return event as WorldEvent;
}
