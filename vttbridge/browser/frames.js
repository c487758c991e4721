/**
 * The protocol's frames, as types. protocol/frames.md says what each field means.
 * Generated from the schema by `python -m scripts.generate`.
 */

/**
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {string} table
 * @property {string} key
 * @property {"tabletop" | "console"} [role]
 * @property {number} [since]
 * @property {string} [world]
 * @property {number} [heartbeat]
 * @property {number} [active_until]
 */

/**
 * @typedef {object} Sync
 * @property {"sync"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {Array<Sheet>} creatures
 * @property {boolean} [baseline]
 * @property {Array<"dice" | "criticals" | "rests" | "clock">} [lacks]
 */

/**
 * @typedef {object} User
 * @property {string} [id]
 * @property {string} name
 * @property {boolean} gm
 */

/**
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string} name
 * @property {"pc" | "npc"} kind
 * @property {number} hp
 * @property {number | null} max_hp
 * @property {number} [exhaustion]
 * @property {number} [successes]
 * @property {number} [failures]
 * @property {number} [temp_hp]
 * @property {number} [con_save]
 * @property {Array<string>} [features]
 * @property {Array<string>} [immune]
 * @property {boolean} [makes_saves]
 * @property {Array<string>} [owners]
 * @property {boolean} [hidden]
 * @property {number} [seen]
 * @property {"up" | "dying" | "stable" | "knocked_out" | "dead"} [status]
 * @property {Record<string, number>} [feature_numbers]
 * @property {DeathSave} [death_save]
 * @property {Record<string, number>} [saves]
 * @property {Array<string>} [reminders]
 * @property {Record<string, string>} [doubts]
 * @property {number} [initiative]
 */

/**
 * @typedef {object} DeathSave
 * @property {number} [bonus]
 * @property {Array<number>} [dice]
 * @property {"normal" | "advantage" | "disadvantage"} [roll]
 */

/**
 * @typedef {object} Hp
 * @property {"hp"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {Sheet} creature
 * @property {number} [previous_hp]
 * @property {number} [previous_exhaustion]
 * @property {number} [damage]
 * @property {boolean} [critical]
 * @property {"melee" | "ranged"} [attack]
 * @property {number} [distance]
 * @property {Array<string>} [damage_types]
 * @property {Array<string>} [effects]
 * @property {Record<string, string>} [doubts]
 */

/**
 * @typedef {object} Turn
 * @property {"turn"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {string} creature
 * @property {string} turn
 * @property {Array<string>} [creatures]
 */

/**
 * @typedef {object} Roll
 * @property {"roll"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {string} creature
 * @property {"death" | "constitution" | "medicine"} check
 * @property {number} die
 * @property {number} [total]
 * @property {boolean} [private]
 */

/**
 * @typedef {object} Time
 * @property {"time"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {number} seconds
 */

/**
 * @typedef {object} Rest
 * @property {"rest"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {Sheet} creature
 * @property {"short" | "long"} kind
 * @property {number} [seconds]
 */

/**
 * @typedef {object} CombatEnd
 * @property {"combat_end"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {Array<string>} [creatures]
 */

/**
 * @typedef {object} Remove
 * @property {"remove"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {string} creature
 */

/**
 * @typedef {object} Command
 * @property {"command"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {string} text
 * @property {Array<string>} [selected]
 * @property {string} [file]
 * @property {string} [file_name]
 */

/**
 * @typedef {object} Discarded
 * @property {"discarded"} type
 * @property {string} id
 * @property {number} [seen]
 * @property {boolean} [late]
 * @property {User} [user]
 * @property {string} [prompt]
 * @property {string} [batch]
 * @property {boolean} [rehearsal]
 * @property {Array<string>} creatures
 */

/**
 * @typedef {object} Ping
 * @property {"ping"} type
 * @property {string} id
 */

/**
 * @typedef {object} GetHistory
 * @property {"get_history"} type
 * @property {string} id
 * @property {string} [creature]
 * @property {number} [before]
 * @property {number} [limit]
 */

/**
 * @typedef {object} GetOdds
 * @property {"get_odds"} type
 * @property {string} id
 */

/**
 * @typedef {object} GetRules
 * @property {"get_rules"} type
 * @property {string} id
 * @property {string} [change]
 * @property {string} [file]
 * @property {string} [file_name]
 */

/**
 * @typedef {object} GetViewerKey
 * @property {"get_viewer_key"} type
 * @property {string} id
 * @property {boolean} [revoke]
 */

/**
 * @typedef {object} GetSheets
 * @property {"get_sheets"} type
 * @property {string} id
 */

/** @typedef {Hello | Sync | Hp | Turn | Roll | Time | Rest | CombatEnd | Remove | Command | Discarded | Ping | GetHistory | GetOdds | GetRules | GetViewerKey | GetSheets} FromClient */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {number} seq
 * @property {string} epoch
 * @property {boolean} active
 * @property {"gm" | "viewer"} access
 * @property {Rules} rules
 * @property {boolean} paused
 * @property {Array<string>} subscribe
 * @property {Array<State>} creatures
 * @property {Array<Card>} cards
 * @property {number} max_rate
 * @property {string} [world]
 * @property {number} [clock]
 * @property {Array<FeatureInfo>} [features]
 * @property {Undoable} [undo]
 * @property {Undoable} [redo]
 * @property {Array<Reported>} [reported]
 * @property {Tracker} [tracker]
 * @property {string} [version]
 */

/**
 * @typedef {object} Rules
 * @property {string} preset
 * @property {boolean} unconscious_at_zero
 * @property {boolean} overflow_kills
 * @property {number} hit_failures
 * @property {number} critical_failures
 * @property {boolean} massive_damage_save
 * @property {"melee" | "within_5ft" | "off"} auto_crit
 * @property {"turn" | "when_checked" | "never"} death_saves
 * @property {number} save_dc
 * @property {number} rising_dc
 * @property {boolean} save_modifiers
 * @property {"off" | "str" | "dex" | "con" | "int" | "wis" | "cha"} save_ability
 * @property {number} successes
 * @property {"failure" | "exhaustion"} failure_cost
 * @property {number} failures
 * @property {number} natural_1_failures
 * @property {"stable" | "up"} last_success
 * @property {number | null} medicine_dc
 * @property {"off" | "short_rest" | "long_rest"} keep_failures
 * @property {Duration} stable_for
 * @property {Duration | null} knocked_out_for
 * @property {boolean} exhaustion_on_drop
 * @property {number | null} exhaustion_save_dc
 * @property {"at_once" | "after_combat"} exhaustion_timing
 * @property {"off" | "drop" | "critical" | "both"} injuries
 * @property {boolean} system_shock
 * @property {number} fatal_exhaustion
 * @property {boolean} exhaustion_penalties
 * @property {number} exhaustion_save_penalty
 * @property {number | null} exhaustion_disadvantage_from
 * @property {number | null} hp_limit_from
 * @property {boolean} rest_lifts_exhaustion
 * @property {boolean} revival_lifts_exhaustion
 * @property {"dies" | "knocked_out" | "makes_saves"} npc_at_zero
 * @property {boolean} knock_out_is_fragile
 * @property {"players" | "sidecar"} rolls
 * @property {"gm" | "sidecar"} npc_rolls
 * @property {boolean} hidden_saves
 * @property {"shown" | "hidden"} npc_hp
 * @property {boolean} confirm_death
 * @property {string} language
 */

/**
 * @typedef {object} Duration
 * @property {number} count
 * @property {number} sides
 * @property {number} unit_seconds
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {string} name
 * @property {"pc" | "npc"} kind
 * @property {"up" | "dying" | "stable" | "knocked_out" | "dead"} status
 * @property {number} hp
 * @property {number | null} max_hp
 * @property {number} successes
 * @property {number} failures
 * @property {number} exhaustion
 * @property {Array<"blinded" | "charmed" | "deafened" | "frightened" | "grappled" | "incapacitated" | "invisible" | "paralyzed" | "petrified" | "poisoned" | "prone" | "restrained" | "stunned" | "unconscious" | "dying" | "stable" | "dead">} conditions
 * @property {Awaiting | null} awaiting
 * @property {Array<"hp" | "temp_hp" | "exhaustion" | "successes" | "failures">} write
 * @property {number} [hp_limit]
 * @property {number} [true_max_hp]
 * @property {number} [owed]
 * @property {Array<"blinded" | "charmed" | "deafened" | "frightened" | "grappled" | "incapacitated" | "invisible" | "paralyzed" | "petrified" | "poisoned" | "prone" | "restrained" | "stunned" | "unconscious" | "dying" | "stable" | "dead">} [remove]
 * @property {number} [wakes_in]
 * @property {number} [wakes_at]
 * @property {boolean} [hidden]
 * @property {boolean} [ignored]
 * @property {State} [shown]
 * @property {boolean} [secret]
 * @property {string} [label]
 * @property {Array<HeldFeature>} [features]
 * @property {Array<string>} [spent_features]
 * @property {Array<string>} [restored_features]
 * @property {Record<string, string>} [doubts]
 * @property {number} [falls]
 * @property {string} [down_by]
 * @property {Array<string>} [injuries]
 * @property {number} [died_at]
 * @property {boolean} [hp_hidden]
 * @property {boolean} [pips_hidden]
 * @property {boolean} [unmet]
 * @property {Array<Button>} [buttons]
 * @property {Array<string>} [verbs]
 * @property {number} [temp_hp]
 * @property {number} [initiative]
 */

/**
 * @typedef {object} Awaiting
 * @property {string} prompt
 * @property {"death" | "constitution" | "confirm"} check
 * @property {number | null} dc
 * @property {string} [feature]
 * @property {string} [ability]
 * @property {number} [bonus]
 * @property {boolean} [choice]
 * @property {boolean} [hidden]
 */

/**
 * @typedef {object} HeldFeature
 * @property {string} id
 * @property {number} [number]
 * @property {boolean} [spent]
 * @property {boolean} [granted]
 * @property {number} [count]
 */

/**
 * @typedef {object} Button
 * @property {string} kind
 * @property {string} label
 * @property {string} command
 * @property {Array<string>} [selected]
 * @property {string} [prompt]
 * @property {"gm" | "owner"} [who]
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {"all" | "gm"} audience
 * @property {string} kind
 * @property {string} text
 * @property {Array<string>} [creatures]
 * @property {string} [name]
 * @property {Array<Record<string, number | string>>} [facts]
 * @property {Array<Button>} [buttons]
 * @property {Awaiting} [asks]
 * @property {string} [to]
 * @property {Group} [group]
 * @property {Array<Card>} [parts]
 * @property {string} [hint]
 */

/**
 * @typedef {object} Group
 * @property {string} id
 * @property {string} text
 */

/**
 * @typedef {object} FeatureInfo
 * @property {string} id
 * @property {string} name
 * @property {string} text
 * @property {"sheet" | "hit" | "everyone"} held_by
 * @property {number} [number]
 * @property {string} [dnd5e_item]
 * @property {string} [dnd5e_effect]
 * @property {boolean} [advantage]
 * @property {boolean} [reroll_ones]
 * @property {"hit" | "drop"} [minds]
 * @property {Array<string>} [marked_by]
 */

/**
 * @typedef {object} Undoable
 * @property {string} prompt
 * @property {string} text
 */

/**
 * @typedef {object} Reported
 * @property {number} seq
 * @property {string} cause
 * @property {Array<string>} creatures
 */

/**
 * @typedef {object} Tracker
 * @property {boolean} on
 * @property {number} round
 * @property {Array<string>} order
 * @property {string} [current]
 */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {number} seq
 * @property {string} cause
 * @property {Array<State>} creatures
 * @property {Array<Card>} cards
 * @property {Rules} [rules]
 * @property {boolean} [paused]
 * @property {number} [clock]
 * @property {Array<string>} [removed]
 * @property {Array<string>} [withdrawn]
 * @property {Array<FeatureInfo>} [features]
 * @property {Undoable} [undo]
 * @property {Undoable} [redo]
 * @property {Tracker} [tracker]
 */

/**
 * @typedef {object} Refusal
 * @property {"error"} type
 * @property {string | null} cause
 * @property {string} code
 * @property {string} message
 * @property {boolean} [retry]
 */

/**
 * @typedef {object} Rehearsed
 * @property {"rehearsed"} type
 * @property {string} cause
 * @property {Update} update
 */

/**
 * @typedef {object} Pong
 * @property {"pong"} type
 * @property {string} cause
 * @property {boolean} tabletop
 */

/**
 * @typedef {object} History
 * @property {"history"} type
 * @property {string} cause
 * @property {Array<Moment>} moments
 * @property {number | null} before
 */

/**
 * @typedef {object} Moment
 * @property {number} seq
 * @property {number} at
 * @property {string} by
 * @property {string} action
 * @property {string} rules
 * @property {Array<State>} creatures
 * @property {Array<Card>} cards
 * @property {string} [cause]
 * @property {Array<string>} [removed]
 * @property {"undo" | "redo"} [step]
 * @property {Array<number>} [takes_back]
 * @property {Array<string>} [removed_names]
 * @property {Array<Episode>} [episodes]
 * @property {string} [text]
 */

/**
 * @typedef {object} Episode
 * @property {string} creature
 * @property {number} [gain]
 * @property {Array<Mark>} [marks]
 */

/**
 * @typedef {object} Mark
 * @property {"drop" | "death" | "hit" | "roll" | "save_made" | "save_failed" | "save_hidden" | "medicine_made" | "medicine_failed"} kind
 * @property {number} [die]
 */

/**
 * @typedef {object} Odds
 * @property {"odds"} type
 * @property {string} cause
 * @property {Record<string, Chances>} creatures
 */

/**
 * @typedef {object} Chances
 * @property {number} death
 * @property {number} stable
 * @property {number} up
 * @property {number} rounds
 * @property {number} [undecided]
 */

/**
 * @typedef {object} RulesReport
 * @property {"rules"} type
 * @property {string} cause
 * @property {Rules} rules
 * @property {Array<string>} presets
 * @property {Array<OptionForm>} options
 * @property {Array<string>} handout
 * @property {string} file
 * @property {Record<string, Chances>} odds
 * @property {string} [label]
 * @property {Array<string>} [house_rules]
 * @property {Array<FeatureInfo>} [features]
 * @property {Record<string, Chances>} [day]
 * @property {Array<Consequence>} [effects]
 * @property {string} [file_name]
 * @property {Record<string, Array<string>>} [tables]
 * @property {boolean} [in_force]
 * @property {Array<RecipeInfo>} [cookbook]
 */

/**
 * @typedef {object} OptionForm
 * @property {string} name
 * @property {string} help
 * @property {Array<boolean | number | string>} choices
 * @property {boolean | number | string} value
 * @property {string} [unused]
 * @property {string} [needs]
 * @property {boolean | number | string} [unused_with]
 * @property {string} [group]
 * @property {string} [label]
 * @property {Array<string>} [labels]
 */

/**
 * @typedef {object} Consequence
 * @property {string} creature
 * @property {string} text
 */

/**
 * @typedef {object} RecipeInfo
 * @property {string} name
 * @property {string} summary
 * @property {number} first_drop
 * @property {number} third_drop
 */

/**
 * @typedef {object} ViewerKey
 * @property {"viewer_key"} type
 * @property {string} cause
 * @property {string} key
 * @property {Array<string>} [nearby]
 */

/**
 * @typedef {object} Sheets
 * @property {"sheets"} type
 * @property {string} cause
 * @property {Array<Sheet>} creatures
 */

/** @typedef {Welcome | Update | Refusal | Rehearsed | Pong | History | Odds | RulesReport | ViewerKey | Sheets} Reply */

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> & {id?: string} : never} IdOptional
 */

/**
 * @typedef {State["status"]} Status
 * @typedef {State["conditions"][number]} Condition
 * @typedef {State["write"][number]} SheetNumber
 * @typedef {Awaiting["check"]} Check
 * @typedef {Roll["check"]} RollCheck
 * @typedef {NonNullable<Hello["role"]>} Role
 * @typedef {OptionForm["choices"][number]} Choice
 * @typedef {"damage" | "critical" | "attack" | "distance" | "damage_types"
 *   | "effects" | "doubts"} HitField
 * @typedef {Pick<Hp, HitField>} Hit
 * @typedef {Extract<FromClient, {type: keyof Answers}>} FullQuery
 * @typedef {IdOptional<FullQuery>} Query
 * @typedef {Exclude<FromClient, Hello | FullQuery>} GameEvent
 * @typedef {IdOptional<GameEvent>} NewEvent An event that may not have its id yet.
 */

/**
 * @typedef {object} Answers
 * @property {Pong} ping
 * @property {History} get_history
 * @property {Odds} get_odds
 * @property {RulesReport} get_rules
 * @property {ViewerKey} get_viewer_key
 * @property {Sheets} get_sheets
 */

export {};
