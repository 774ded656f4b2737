// The player's turns, and what there is to tell of them.
import type { Aim, Entity, WorldEvent } from 'athanor';

import type { Dungeon } from './content.js';
import { makeLevel } from './level.js';

export class Game {
    world: Dungeon;
    hero: Entity;
    depth = 1;
    /** Newest first. */
    readonly log = ['Your lamp flickers.'];

    constructor(readonly seed: number) {
        const { world, entrance } = makeLevel(seed, this.depth);
        this.world = world;
        this.hero = world.spawn('hero', entrance);
    }

    /** Walks, or hits whoever is in the way. */
    go(dx: number, dy: number): void {
        const { ok, result, obstacle } = this.world.walk(this.hero, dx, dy);
        if (ok) {
            this.wait();
            this.#takeStairs();
        } else if (result === 'occupied') {
            this.cast('Punch', obstacle);
        }
    }

    cast(spell: string, aim: Entity | Aim = this.hero): void {
        const verdict = this.world.cast(this.hero, spell, aim);
        if (verdict.ok) {
            this.wait();
        } else {
            this.#say(`${spell}: ${verdict.why}.`);
        }
    }

    throwFireball(): void {
        const { world, hero } = this;
        const distanceTo = (other: Entity): number => world.distance(hero, other) ?? Infinity;
        const [nearest] = [...world.query('behaviour', 'position').without('dead')]
            .filter(([other]) => world.isAwareOf(hero, other) && world.canSee(hero, other))
            .sort(([a], [b]) => distanceTo(a) - distanceTo(b));
        if (nearest) {
            this.cast('Fireball', { point: nearest[2] });
        } else {
            this.#say('There is nothing to aim at.');
        }
    }

    /** Everything else moves until it is the hero's turn again. */
    wait(): void {
        this.world.endTurn(this.hero);
        this.world.advanceUntilReady(this.hero);
        for (const event of this.world.events('damaged', 'healed', 'died')) {
            const isSeen = this.world.has(event.subject, 'creature') && this.world.canSee(this.hero, event.subject);
            if (isSeen) {
                this.#say(this.#sentenceFor(event));
            }
        }
    }

    #takeStairs(): void {
        const here = this.world.locate(this.hero);
        if (here && this.world.entitiesAt(here).some((thing) => this.world.get(thing, 'prefab') === 'stairs')) {
            const { world, entrance } = makeLevel(this.seed, ++this.depth);
            this.hero = this.world.transfer(this.hero, world, entrance);
            this.world.dispose();
            this.world = world;
            this.#say('You climb down.');
        }
    }

    #sentenceFor(event: WorldEvent<'damaged' | 'healed' | 'died'>): string {
        const who = this.world.get(event.subject, 'name')?.text ?? 'something';
        const amount = Math.round(event.amount);
        switch (event.kind) {
            case 'damaged':
                return `${event.spell ?? event.damageType ?? 'something'} hurts ${who} for ${amount}.`;
            case 'healed':
                return `${event.spell ?? 'something'} heals ${who} for ${amount}.`;
            case 'died':
                return event.subject === this.hero ? 'You die. Reload to try again.' : `${who} dies.`;
        }
    }

    #say(sentence: string): void {
        this.log.unshift(sentence.charAt(0).toUpperCase() + sentence.slice(1));
        this.log.splice(40);
    }
}
