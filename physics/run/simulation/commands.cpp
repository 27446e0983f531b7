#include "physics/core/variants.h"
#include "physics/dynamics/step/edits.h"
#include "physics/run/simulation/running_scene.h"

namespace polhode {

namespace {

class CommandApplier {
public:
    explicit CommandApplier(RunningScene& run) : run_(run) {}

    void operator()(const ReplaceScene& edit) { run_.replace(edit.scene); }
    void operator()(const Grab& grab) {
        take(grab.id, {.point = grab.point, .target = grab.target});
    }
    void operator()(const Push& push) { take(push.id, {push.point, push.force}); }
    void operator()(const Blow& blow) { setGust(blow.wind); }

    void operator()(const LetGo& /*release*/) {
        letGo(*run_.model, run_.state, run_.workspace());
        setGust(std::nullopt);
    }

    void operator()(const SetMotion& change) {
        const Model& model = *run_.model;
        if (const SoftBodyModel* soft = findById(model.softBodies, change.id)) {
            placeSoftBody(model, run_.state, run_.workspace(),
                          static_cast<int>(soft - model.softBodies.data()), change);
        } else {
            placeBody(model, run_.state, run_.workspace(), indexOf(change.id), change);
        }
    }

    void operator()(const HoldNode& hand) {
        const SoftBodyModel* body = findById(run_.model->softBodies, hand.id);
        if (body == nullptr || hand.node < 0 || hand.node >= body->mass.size()) {
            throw InputError("", "that point of the soft body is no longer in the scene");
        }
        const auto index = body - run_.model->softBodies.data();
        (*this)(LetGo{}); // which may compile a new model
        run_.state.softBodies[index].hand = {hand.node, hand.target, hand.force};
    }

private:
    int indexOf(Id id) const {
        const int index = run_.model->bodies.indexOf(id);
        if (index < 0) {
            throw InputError("", "that body is no longer in the scene");
        }
        return index;
    }

    void take(Id id, const Hand& hand) {
        const int index = indexOf(id);
        setGust(std::nullopt);
        takeHold(*run_.model, run_.state, run_.workspace(), index, hand);
    }

    void setGust(const std::optional<Vec3>& wind) {
        if (wind != run_.gust) {
            wakeAll(*run_.model, run_.state, run_.workspace());
            run_.gust = wind;
            run_.replace(run_.model->scene);
        }
    }

    RunningScene& run_;
};

} // namespace

void applyCommand(RunningScene& run, const Command& command) {
    std::visit(CommandApplier(run), command);
}

} // namespace polhode
