package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Start;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Tank;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.game.PlayerSlots;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A battle, and the network id of each tank's driver or {@link Start#AI}. */
record Seating(Battle battle, List<Integer> networkIds) {
    /** Each member gets the tank with their name, or else takes over a free one. */
    static Seating of(Battle battle, List<Member> members) {
        List<String> names = battle.tanks().stream().map(Tank::name).toList();
        List<Integer> ids = new ArrayList<>(Collections.nCopies(names.size(), Start.AI));
        List<Member> newcomers = new ArrayList<>();
        for (Member member : members) {
            int slot = names.indexOf(member.name());
            if (slot >= 0 && ids.get(slot) == Start.AI) {
                ids.set(slot, member.id());
            } else {
                newcomers.add(member);
            }
        }
        Battle renamed = battle;
        for (Member member : newcomers) {
            int slot = ids.indexOf(Start.AI);
            ids.set(slot, member.id());
            renamed = renamed.withName(slot, member.name());
        }
        return new Seating(renamed, ids);
    }

    PlayerSlots toSlots(List<Member> members) {
        PlayerSlots slots = new PlayerSlots();
        for (int slot = 0; slot < networkIds.size(); slot++) {
            int id = networkIds.get(slot);
            Optional<Member> present =
                    members.stream().filter(member -> member.id() == id).findAny();
            if (present.isPresent()) {
                slots.assign(slot, present.get());
            } else if (id != Start.AI) {
                slots.assign(slot, id, battle.tanks().get(slot).name());
            }
        }
        return slots;
    }
}
