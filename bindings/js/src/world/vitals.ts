import { numberOf, wordOf } from '../errors.js';
import * as abi from '../generated/abi.js';
import type { Entity } from '../types.js';
import { Space } from './space.js';

/** A `damageOverTime`, or one of its kin. `change` is to the pool in each tick, and below 0 for damage or a drain. */
export interface EffectOverTime extends Omit<abi.EffectOverTime, 'spell' | 'pool' | 'damageType'> {
    spell: string | null;
    pool: string | null;
    damageType: string | null;
}

export class Vitals<C> extends Space<C> {
    /** Whether it exists and is not dead. */
    isAlive(entity: Entity): boolean {
        return this.c.ath_is_alive(this.address, entity) !== 0;
    }

    damage(victim: Entity, amount: number, damageType?: string | null, blame: Entity = 0): void {
        this.check(
            this.c.ath_damage(this.address, victim, amount, this.catalog.optionalId('damageType', damageType), blame),
        );
    }

    heal(patient: Entity, amount: number, blame: Entity = 0): void {
        this.check(this.c.ath_heal(this.address, patient, amount, blame));
    }

    /** Follows the status's rule for stacking. */
    applyStatus(entity: Entity, status: string, source: Entity = 0): void {
        this.check(this.c.ath_apply_status(this.address, entity, this.catalog.id('status', status), source));
    }

    /** Ends every instance of it. */
    removeStatus(entity: Entity, status: string): void {
        this.check(this.c.ath_remove_status(this.address, entity, this.catalog.id('status', status)));
    }

    /** Stacks and instances together. */
    stacks(entity: Entity, status: string): number {
        return this.c.ath_count_stacks(this.address, entity, this.catalog.id('status', status));
    }

    /** Oldest first. It looks through all the world's timers, so ask about the few entities that are shown. */
    effectsOverTime(entity: Entity): EffectOverTime[] {
        const { catalog } = this;
        const effects = this.runtime.receiveAll(abi.EffectOverTime, (found, capacity) =>
            this.c.ath_list_effects_over_time(this.address, entity, found, capacity),
        );
        return effects.map((effect) => ({
            ...effect,
            spell: catalog.name('spell', effect.spell),
            pool: catalog.name('component', effect.pool),
            damageType: catalog.name('damageType', effect.damageType),
        }));
    }

    isControlled(entity: Entity, control: abi.Control): boolean {
        return this.c.ath_is_controlled(this.address, entity, numberOf(abi.controlNames, control)) !== 0;
    }

    /** Whom it must flee from or obey, or 0. */
    controller(entity: Entity, control: abi.Control): Entity {
        return this.c.ath_controller(this.address, entity, numberOf(abi.controlNames, control));
    }

    /** With its modifiers. */
    attribute(entity: Entity, attribute: string): number {
        return this.c.ath_attribute_value(this.address, entity, this.catalog.id('attribute', attribute));
    }

    disposition(from: Entity, towards: Entity): abi.Disposition {
        return wordOf(abi.dispositionNames, this.c.ath_get_disposition(this.address, from, towards));
    }
}
