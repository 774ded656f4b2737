import { optionsOf, placeOf } from '../arguments.js';
import { wordOf } from '../errors.js';
import * as abi from '../generated/abi.js';
import type { Fields } from '../memory.js';
import type { Entity, Place } from '../types.js';
import { Matter } from './matter.js';

/** A spell takes what it needs of the target and the point. The power is 1 by default. */
export interface Aim {
    target?: Entity;
    point?: Place | null;
    power?: number;
}

export type Verdict =
    | { ok: true; spell: string; refusal: null; why: '' }
    | {
          ok: false;
          spell: string;
          refusal: Exclude<abi.Refusal, 'accepted' | 'error'>;
          /** In words for a player. */ why: string;
      };

/** `point` is that of one with no subject. */
export interface LastingCue extends Omit<abi.LastingCue, 'cue'> {
    cue: string;
}

export class Spells<C> extends Matter<C> {
    /** A refused cast changes nothing, and is no error. */
    cast(caster: Entity, spell: string, aim: Entity | Aim = 0): Verdict {
        const { runtime, address } = this;
        const id = this.catalog.id('spell', spell);
        const refusal =
            typeof aim === 'number'
                ? this.c.ath_cast(address, caster, id, aim)
                : runtime.frame(() => this.c.ath_cast_with(address, this.passCast(caster, spell, aim)));
        const verdict = this.#verdict({ spell: id, refusal, why: 0 });
        return verdict.ok ? verdict : { ...verdict, why: this.judgeCast(caster, spell, aim).why };
    }

    /** A dry run: what `cast` would answer. */
    judgeCast(caster: Entity, spell: string, aim: Entity | Aim = 0): Verdict {
        return this.#verdict(
            this.runtime.receive(abi.Verdict, (result) =>
                this.c.ath_judge_cast_with(this.address, this.passCast(caster, spell, aim), result),
            ),
        );
    }

    /** For a menu: the target's public spells and the caster's that take a target, or with none, all the caster's. */
    options(caster: Entity, target: Entity = 0): Verdict[] {
        const options = this.runtime.receiveAll(abi.Verdict, (found, capacity) =>
            this.checked(this.c.ath_list_options(this.address, caster, target, found, capacity)),
        );
        return options.map((option) => this.#verdict(option));
    }

    /** Switches the spell on or off in the owner's spellbook. */
    enableSpell(owner: Entity, spell: string, isEnabled = true): void {
        this.check(this.c.ath_enable_spell(this.address, owner, this.catalog.id('spell', spell), isEnabled ? 1 : 0));
    }

    cancel(caster: Entity): void {
        this.check(this.c.ath_cancel_cast(this.address, caster));
    }

    /** Cancels its cast if the spell is `interruptible`. */
    interrupt(caster: Entity, blame: Entity = 0): void {
        this.check(this.c.ath_interrupt_cast(this.address, caster, blame));
    }

    /** Lets go of a `channelledActive` cast. */
    release(caster: Entity): void {
        this.check(this.c.ath_release_cast(this.address, caster));
    }

    /** Ends the wait of a cast whose verb answered 'pending'. */
    finishCast(caster: Entity, hasSucceeded = true): void {
        this.check(this.c.ath_finish_cast(this.address, caster, hasSucceeded ? 1 : 0));
    }

    /** Lands a projectile's spell on what the game's physics says that it hit: a target, or 0 for scenery. */
    reportHit(projectile: Entity, target: Entity = 0, point?: Place): void {
        const { runtime } = this;
        runtime.frame(() =>
            this.check(
                this.c.ath_report_hit(
                    this.address,
                    projectile,
                    target,
                    point ? runtime.pass(abi.Point, placeOf(point)) : 0,
                ),
            ),
        );
    }

    /** From 0 to 1; undefined when it is not casting. */
    castProgress(caster: Entity): number | undefined {
        const progress = this.c.ath_cast_progress(this.address, caster);
        return progress < 0 ? undefined : progress;
    }

    /** In seconds. */
    cooldownLeft(caster: Entity, spell: string): number {
        return this.c.ath_cooldown_left(this.address, caster, this.catalog.id('spell', spell));
    }

    chargesLeft(caster: Entity, spell: string): number {
        return this.c.ath_charges_left(this.address, caster, this.catalog.id('spell', spell)) >>> 0;
    }

    /** In seconds. */
    globalCooldownLeft(caster: Entity): number {
        return this.c.ath_global_cooldown_left(this.address, caster);
    }

    /** Seconds until the next charge comes back; 0 when it has them all. */
    rechargeLeft(caster: Entity, spell: string): number {
        return this.c.ath_recharge_left(this.address, caster, this.catalog.id('spell', spell));
    }

    /** With no spell, all the caster's cooldowns. With no time, it ends them. */
    shortenCooldown(caster: Entity, spell?: string | null, seconds = 1e9): void {
        this.check(this.c.ath_shorten_cooldown(this.address, caster, this.catalog.optionalId('spell', spell), seconds));
    }

    /** Lasting cues that have started and not stopped. */
    get cueCount(): number {
        return this.c.ath_count_cues(this.address);
    }

    /** What should be showing after a load or a rollback, in no set order. */
    lastingCues(): LastingCue[] {
        const cues = this.runtime.receiveAll(abi.LastingCue, (found, capacity) =>
            this.c.ath_list_cues(this.address, found, capacity),
        );
        return cues.map((lasting) => ({ ...lasting, cue: this.catalog.name('cue', lasting.cue) ?? '' }));
    }

    /** Does what the verb `take` does, at any distance and without casting. So do `drop` and `hold`. */
    give(holder: Entity, item: Entity): void {
        this.check(this.c.ath_give(this.address, holder, item));
    }

    drop(item: Entity): void {
        this.check(this.c.ath_drop(this.address, item));
    }

    /** With no item, puts away what is held. */
    hold(holder: Entity, item: Entity = 0): void {
        this.check(this.c.ath_hold(this.address, holder, item));
    }

    /** @internal */
    passCast(caster: Entity, spell: string, aim: Entity | Aim): number {
        const { target, point, power }: Aim =
            typeof aim === 'number' ? { target: aim } : optionsOf(aim, ['target', 'point', 'power']);
        const fields: Fields<abi.Aim> = {
            spell: this.catalog.id('spell', spell),
            target,
            point: point ? placeOf(point) : undefined,
            hasPoint: Boolean(point),
            power,
        };
        return this.runtime.pass(abi.CastDef, { caster, aim: fields }, this.c.ath_default_cast_def);
    }

    #verdict(verdict: abi.Verdict): Verdict {
        const refusal = this.checked(wordOf(abi.refusalNames, verdict.refusal));
        const spell = this.catalog.name('spell', verdict.spell) ?? '';
        if (refusal === 'error') {
            throw this.lastError(0);
        }
        return refusal === 'accepted'
            ? { ok: true, spell, refusal: null, why: '' }
            : { ok: false, spell, refusal, why: this.runtime.string(verdict.why) };
    }
}
