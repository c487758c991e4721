/** What the module uses of the dnd5e system, which has no typings, and what it adds to Foundry. */

import type { Hit } from "../browser/frames.js";
import type { Ended } from "./actors/ended.js";
import type { ActorFlags } from "./actors/flags.js";
import type { Answer } from "./actors/reader/answers.js";
import type { LastSync, Table } from "./core/settings.js";
import type { Happening } from "./gm/backlog.js";

interface Attributes {
  hp: {
    value: number | null;
    max: number | null;
    temp: number | null;
    tempmax: number | null;
    effectiveMax?: number;
  };
  death: {
    success: number;
    failure: number;
    roll?: { mode?: number; min?: number | null; max?: number | null };
    bonuses?: { save?: string };
  };
  prof?: number;
  exhaustion: number;
}

interface Ability {
  save: { value: number };
}

interface CreatureData {
  _source: { attributes: Attributes };
  attributes: Attributes;
  abilities: { con: Ability } & Record<string, Ability | undefined>;
  bonuses?: { abilities?: { save?: string } };
  details?: { type?: { value?: string } };
  traits: { important?: boolean; ci: { value: Set<string> }; di?: { value: Set<string> } };
}

interface RollConfig {
  subject?: unknown;
  ability?: string;
  skill?: string;
  target?: number | null;
  event?: Event;
  saveType?: string;
  hookNames?: string[];
  rolls?: object[];
  advantage?: boolean;
  disadvantage?: boolean;
  halflingLucky?: boolean;
}

type Roller = (config: RollConfig, dialog?: object, message?: object) => Promise<D20Roll[] | null>;

interface Message5e {
  id: string;
  speaker: { scene?: string | null; token?: string | null };
  rolls: { isCritical?: boolean; options: { attackMode?: string } }[];
  getAssociatedActivity(): { type: string; getActionType(mode?: string): string } | undefined;
  getAssociatedItem(): Item5e | undefined;
  getAssociatedRolls(type: string): Message5e[];
  getOriginatingMessage(): Message5e;
}

declare global {
  /** A character or an NPC. */
  type Actor5e = Actor & {
    system: CreatureData;
    conditionRollReduction?: number;
    rollDeathSave: Roller;
    rollSavingThrow: Roller;
    rollSkill: Roller;
    hasConditionEffect?(key: string): boolean;
    endConcentration(): Promise<unknown>;
    applyDamage(amount: number, options?: DamageOptions): Promise<unknown>;
    longRest(config: object): Promise<unknown>;
    revertOriginalForm(options: object): Promise<Actor5e | TokenDocument | null | undefined>;
  };

  type Item5e = Item & {
    identifier: string;
    areEffectsSuppressed: boolean;
    system: {
      uses?: { spent: number; max: number | "" };
      source?: { rules?: string };
      description?: { value?: string | null };
      activation?: { type?: string };
      levels?: number;
    };
  };

  /** An amount of damage or healing, as an activity stores it. */
  interface AmountData {
    number?: number | null;
    denomination?: number | null;
    bonus?: string;
    types?: string[];
    custom?: { enabled?: boolean; formula?: string };
  }

  interface ActivityData {
    type: string;
    spell?: { uuid?: string };
    healing?: AmountData;
    damage?: { parts?: AmountData[] };
  }

  /** Foundry 13's fields, and 14's `expired`. */
  interface EffectDuration {
    type?: string;
    remaining?: number | null;
    startTime?: number | null;
    startRound?: number | null;
    expired?: boolean;
  }

  interface D20Roll {
    total: number;
    hasAdvantage?: boolean;
    d20?: { total: number };
    dice: { total: number }[];
    options: { vttbridgeBonus?: number };
    /** Its chat message. */
    parent?: { id: string; whisper: string[] };
  }

  interface RollModifiers {
    advantage: boolean;
    disadvantage: boolean;
    bonus: string;
    minimum?: number | null;
    maximum?: number | null;
  }

  const dnd5e: {
    dataModels: {
      shared: {
        D20RollModificationField?: {
          combineFields(system: object, paths: string[], options: object): RollModifiers;
        };
      };
    };
  };

  interface DiceSoNice {
    waitFor3DAnimationByMessageID?(id: string): Promise<unknown>;
  }

  interface DamageOptions {
    isDelta?: boolean;
    originatingMessage?: Message5e;
    midi?: { isCritical?: boolean; itemCardUuid?: string };
    vttbridgeTypes?: string[];
    /** What is known of a hit that is being passed on. */
    vttbridgeHit?: Hit;
  }

  interface RestConfig {
    exhaustionDelta?: number;
    /** In minutes. */
    duration?: number;
    /** The chat card that asked a party to rest. */
    request?: { id: string };
    vttbridgeBatch?: string;
  }

  interface DeathSaveDetails {
    subject: Actor5e;
    updates?: Record<string, unknown>;
    chatString?: string;
    outcome?: string | null;
  }

  interface CONFIG {
    DND5E: {
      statusEffects: Record<string, { name: string; img: string; hud?: boolean }>;
      conditionEffects: Record<string, Set<string>>;
      conditionTypes: {
        exhaustion: {
          levels: number;
          conditions?: Record<number, string[]>;
          reduction: { rolls: number; speed: number };
          reference?: string;
        };
      };
    };
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SourceConfig {
    Actor: { character: object; npc: object };
  }

  interface FlagConfig {
    Actor: {
      vttbridge: ActorFlags;
      dnd5e: {
        diamondSoul?: boolean;
        isPolymorphed?: boolean;
        originalActor?: string;
        transformOptions?: { keep?: string[] };
      };
    };
    ActiveEffect: {
      vttbridge: { applied?: boolean; automatic?: boolean; spent?: boolean; cut?: number };
      dnd5e: { autoDowned?: boolean; exhaustionLevel?: number };
    };
    Combat: { vttbridge: { run?: string } };
    User: { vttbridge: { backlog?: Record<string, string> } };
    ChatMessage: { vttbridge: { card?: string; about?: string } };
  }

  interface SettingConfig {
    "dnd5e.rulesVersion": string;
    "vttbridge.ended": Ended[] | null;
    "vttbridge.answers": Answer[] | null;
    "vttbridge.table": Table | null;
    "vttbridge.lastSync": LastSync | null;
  }

  namespace Hooks {
    interface HookConfig {
      "vttbridge.redraw": () => void;
      "vttbridge.scratch": (happening: Happening) => void;
      "vttbridge.itemsAnswered": () => void;
      getHeaderControlsActorSheetV2: (sheet: { document: unknown }, controls: object[]) => void;
      "vttbridge.toAllow": (happening: Happening) => void;
      "vttbridge.synced": () => void;
      "dnd5e.calculateDamage": (
        actor: Actor5e,
        damages: { type?: string; value: number }[],
        options: DamageOptions,
      ) => void;
      "dnd5e.preApplyDamage": (
        actor: Actor5e,
        amount: number,
        updates: Record<string, unknown>,
        options: DamageOptions,
      ) => void;
      "dnd5e.preRestCompleted": (
        actor: Actor5e,
        result: { type: string; updateData: object },
        config: RestConfig,
      ) => void;
      "dnd5e.shortRest": (actor: Actor, config: RestConfig) => void;
      "dnd5e.longRest": (actor: Actor, config: RestConfig) => void;
      "dnd5e.postUseActivity": (activity: { item: Item5e }) => void;
      "dnd5e.revertOriginalForm": (actor: Actor5e) => void;
      "dnd5e.preRollDeathSave": (config: RollConfig) => boolean;
      "dnd5e.postBuildDeathSaveRollConfig": (
        config: RollConfig,
        roll: { parts: string[]; options?: object },
      ) => void;
      "dnd5e.rollDeathSave": (rolls: D20Roll[], details: DeathSaveDetails) => boolean;
    }
  }
}
