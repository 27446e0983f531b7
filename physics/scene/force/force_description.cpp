#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

void checkForce(const Force& force) {
    requireOf(force.body != Id::World, "body", "must name a body, a top or a soft body");
    requireOf(force.until >= force.from, "until", "cannot be before from");
}

const Table& forceTable() {
    static const Table table = tableOf<Force>(
        {
            nameRow<Force>(),
            field<&Force::body>("body", "Body", "The body that it acts on.").required(),
            field<&Force::force>("force", "Force", "The force, in the chosen frame.")
                .measures(Dimension::Force)
                .live(),
            field<&Force::point>(
                "point", "Point",
                "Where it acts, in the body's frame. Unless this is given, it acts at the centre "
                "of mass, or is spread over the whole of a soft body.")
                .measures(Dimension::Length),
            field<&Force::torque>("torque", "Torque", "The torque, in the chosen frame.")
                .measures(Dimension::Torque)
                .live(),
            choice<&Force::frame>("frame", "Frame", {"world", "body"},
                                  "Whether the force and the torque keep their directions in the "
                                  "world, or turn with the body."),
            field<&Force::from>("from", "From", "When it starts.").measures(Dimension::Time),
            field<&Force::until>("until", "Until",
                                 "When it ends. It never ends unless this is given.")
                .measures(Dimension::Time),
        },
        checkForce);
    return table;
}

class ForceDescription final : public ThingDescription<Force> {
public:
    ListKey listKey() const override {
        return {"forces", "Force", "Forces and torques, each of which acts for a span of time."};
    }

    const Table& table() const override { return forceTable(); }

    void startFrom(std::vector<Force>& things, const Scene& /*scene*/,
                   const Frame& frame) const override {
        std::erase_if(things, [&](const Force& force) { return force.until <= frame.time; });
        for (Force& force : things) {
            force.from = std::max(force.from - frame.time, 0.0);
            force.until -= frame.time;
        }
    }

    void followStretch(Force& force, const std::unordered_set<Id>& bodies,
                       const Vec3& by) const override {
        if (bodies.contains(force.body) && force.point) {
            force.point->array() *= by.array();
        }
    }
};

} // namespace

const ThingDescription<Force>& describeThing(Tag<Force> /*kind*/) {
    static const ForceDescription description;
    return description;
}

} // namespace polhode
