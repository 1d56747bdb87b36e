package dev.waystation.relay.transport.internal.wire;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Docking;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.transport.internal.json.Optionality.OmitEmpty;
import dev.waystation.relay.transport.internal.json.Optionality.OrEmpty;
import dev.waystation.relay.transport.internal.json.Optionality.OrNull;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object from the hub after the login: a message of the relay's, or the rejection of a player's. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "report", value = HubLine.ReportLine.class),
    @JsonSubTypes.Type(name = "presence", value = HubLine.PresenceLine.class),
    @JsonSubTypes.Type(name = "docks", value = HubLine.DocksLine.class),
    @JsonSubTypes.Type(name = "dock_news", value = HubLine.DockNewsLine.class),
    @JsonSubTypes.Type(name = "announcement", value = HubLine.AnnouncementLine.class),
    @JsonSubTypes.Type(name = "answer", value = HubLine.AnswerLine.class),
    @JsonSubTypes.Type(name = "closed", value = HubLine.ClosedLine.class),
    @JsonSubTypes.Type(name = "who_is_there", value = HubLine.WhoIsThereLine.class),
    @JsonSubTypes.Type(name = "rejected", value = HubLine.RejectedLine.class)
})
public sealed interface HubLine {
    /** The line that carries this message. */
    static HubLine of(HubMessage message) {
        if (message instanceof HubMessage.Report report) {
            return new ReportLine(report.report());
        } else if (message instanceof Presence presence) {
            return new PresenceLine(presence.owner(), presence.handle(), presence.status(), 0);
        } else if (message instanceof Docks docks) {
            return new DocksLine(docks.revision(), docks.lastMove(), docks.lastMoveAccepted(), docks.docks());
        } else if (message instanceof HubMessage.Answer answer) {
            Docks docks = answer.docks();
            return new AnswerLine(
                    answer.number(),
                    answer.refusal(),
                    docks.revision(),
                    docks.lastMove(),
                    docks.lastMoveAccepted(),
                    docks.docks(),
                    answer.startAt(),
                    answer.moveFloor(),
                    answer.recovered());
        } else if (message instanceof HubMessage.DockNews news) {
            return new DockNewsLine(news.dockings(), news.delayed(), news.overdue());
        } else if (message instanceof HubMessage.Announcement words) {
            return new AnnouncementLine(words.id(), words.text());
        } else if (message instanceof HubMessage.Closed closed) {
            return new ClosedLine(closed.reason());
        }
        return new WhoIsThereLine();
    }

    /** The answer to a message that changed nothing, because it was not understood or was over a bound. */
    record RejectedLine(String message) implements HubLine {}

    /** A line for the relay. Its constructor checks the bounds of its message, so that a breach is a fault of the JSON. */
    sealed interface MessageLine extends HubLine {
        HubMessage toMessage();
    }

    record ReportLine(CraftReport report) implements MessageLine {
        @Override
        public HubMessage toMessage() {
            return new HubMessage.Report(report);
        }
    }

    /** The member is the one of the session that is logged in as this owner, or 0. */
    record PresenceLine(
            String owner,
            String handle,
            HubMessage.Status status,
            @OrEmpty int member) implements MessageLine {
        public PresenceLine {
            var unused = new Presence(owner, handle, status);
        }

        @Override
        public HubMessage toMessage() {
            return new Presence(owner, handle, status);
        }
    }

    record DocksLine(long revision, long lastMove, boolean lastMoveAccepted, List<DockSnapshot> docks)
            implements MessageLine {
        public DocksLine {
            var unused = new Docks(revision, lastMove, lastMoveAccepted, docks);
        }

        @Override
        public HubMessage toMessage() {
            return new Docks(revision, lastMove, lastMoveAccepted, docks);
        }
    }

    record AnswerLine(
            long number,
            @OrNull @Nullable Refusal refusal,
            long revision,
            long lastMove,
            boolean lastMoveAccepted,
            List<DockSnapshot> docks,
            @OrNull @Nullable Instant startAt,
            @OmitEmpty long moveFloor,
            boolean recovered)
            implements MessageLine {
        public AnswerLine {
            var unused = new Docks(revision, lastMove, lastMoveAccepted, docks);
        }

        @Override
        public HubMessage toMessage() {
            return new HubMessage.Answer(
                    number,
                    refusal,
                    new Docks(revision, lastMove, lastMoveAccepted, docks),
                    startAt,
                    moveFloor,
                    recovered);
        }
    }

    record DockNewsLine(List<Docking> dockings, List<Long> delayed, List<Long> overdue) implements MessageLine {
        public DockNewsLine {
            var unused = new HubMessage.DockNews(dockings, delayed, overdue);
        }

        @Override
        public HubMessage toMessage() {
            return new HubMessage.DockNews(dockings, delayed, overdue);
        }
    }

    record AnnouncementLine(long id, String text) implements MessageLine {
        public AnnouncementLine {
            var unused = new HubMessage.Announcement(id, text);
        }

        @Override
        public HubMessage toMessage() {
            return new HubMessage.Announcement(id, text);
        }
    }

    record ClosedLine(Refusal reason) implements MessageLine {
        @Override
        public HubMessage toMessage() {
            return new HubMessage.Closed(reason);
        }
    }

    record WhoIsThereLine() implements MessageLine {
        @Override
        public HubMessage toMessage() {
            return new HubMessage.WhoIsThere();
        }
    }
}
