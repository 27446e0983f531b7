#include "physics/dynamics/soft_body/contact_search.h"

#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"
#include "physics/geometry/contact/patch_contact.h"

namespace polhode {
namespace {

Bounds boundsOfNodes(const NodeField& positions, std::span<const int> nodes) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        double low = infinity;
        double high = -infinity;
        for (const int node : nodes) {
            low = std::min(low, positions(node, axis));
            high = std::max(high, positions(node, axis));
        }
        bounds.min()[axis] = low;
        bounds.max()[axis] = high;
    }
    return bounds;
}

} // namespace

void NodeContactSearch::find(const Model& model, const State& state, std::span<NodeMover> movers,
                             double duration) {
    list_.contacts.clear();
    proxies_.clear();
    proxyOfBody_.assign(state.bodies.size(), nullptr);
    const BodySets& sets = *state.sets;
    std::vector<int> moving = state.berths.empty() ? sets.awake() : std::vector<int>();
    moving.insert(moving.end(), sets.driven.begin(), sets.driven.end());
    motionMargins_.assign(state.bodies.size(), 0);
    for (const int i : moving) {
        motionMargins_[i] = motionMarginOf(model.bodies[i], state.bodies[i], model.laws, duration);
    }
    movingBodies_.build(model, state, moving, motionMargins_);
    viewPatches(movers, model.laws, state, duration);
    for (const PatchView& view : views_) {
        for (const BodyTree* tree : treesOf(state)) {
            tree->forEachOverlap(boxes_[view.number], [&](int body) {
                if (!model.ignoresSoft(view.body->model->id, model.bodies.idOf(body))) {
                    meetRigidBody(model, state, view, body, duration);
                }
                checkNearPairs(list_.contacts.size(), state);
            });
        }
    }
    joints_.clear();
    for (const auto& [joint, held] : model.softJoints) {
        std::array ends{rigidEnd(model, state, joint.bodyA), rigidEnd(model, state, joint.bodyB)};
        for (std::size_t k = 0; k < ends.size(); ++k) {
            if (held[k].softBody >= 0) {
                ends[k] = {&movers[held[k].softBody], held[k].point};
            }
        }
        joints_.emplace_back(joint, state.softJoints[joints_.size()], ends, model.world.planar);
    }
    findSupports(model, state, duration);
}

std::array<const BodyTree*, 3> NodeContactSearch::treesOf(const State& state) const {
    static const BodyTree none; // no dynamic body can reach a berth
    return {state.sets->scenery.get(), state.berths.empty() ? &state.sets->sleepers : &none,
            &movingBodies_};
}

/// Makes a view of each patch of the soft bodies that are near a rigid one.
void NodeContactSearch::viewPatches(std::span<NodeMover> movers, const ForceLaws& laws,
                                    const State& state, double duration) {
    views_.clear();
    boxes_.clear();
    bodyBoxes_.clear();
    nodeTravel_ = 0;
    for (NodeMover& mover : movers) {
        const double travel = nodeMarginOf(*mover.state, laws, duration);
        const double reach = mover.model->radius + travel;
        nodeTravel_ = std::max(nodeTravel_, travel);
        bodyBoxes_.push_back(widened(boundsOf(*mover.state), reach));
        bool near = false;
        for (const BodyTree* tree : treesOf(state)) {
            tree->forEachOverlap(bodyBoxes_.back(), [&](int /*body*/) { near = true; });
        }
        if (!near) {
            boxes_.resize(boxes_.size() + mover.model->patches.size());
            continue;
        }
        for (const Patch& patch : mover.model->patches) {
            const Bounds bounds = boundsOfNodes(mover.state->positions, patch.nodes);
            views_.push_back({&mover, &patch, static_cast<int>(boxes_.size()), bounds, reach});
            boxes_.push_back(widened(bounds, reach));
        }
    }
}

RigidProxy& NodeContactSearch::proxyOf(const Model& model, const State& state, int body) {
    if (proxyOfBody_[body] == nullptr) {
        proxyOfBody_[body] =
            &proxies_.emplace_back(model, state, body, static_cast<int>(proxies_.size()));
    }
    return *proxyOfBody_[body];
}

JointEnd NodeContactSearch::rigidEnd(const Model& model, const State& state, int body) {
    return {.rigid = body != worldBody ? &proxyOf(model, state, body) : nullptr};
}

void NodeContactSearch::meetRigidBody(const Model& model, const State& state, const PatchView& view,
                                      int body, double duration) {
    RigidProxy& proxy = proxyOf(model, state, body);
    const Bounds box =
        Transform().within(proxy.place).enclose(widened(boxes_[view.number], motionMargins_[body]));
    model.bodies[body].pieceTree.forEachOverlap(box, [&](int number) {
        const Piece& piece = model.bodies[body].pieces[number];
        forEachPartNear(piece.collider, box, [&](const Collider& part, int triangle) {
            list_.meet({view.number, body, number, triangle},
                       mix(view.body->model->material, piece.material, model.world));
            findRigidContacts(view, part, proxy, motionMargins_[body], duration, list_);
        });
    });
}

} // namespace polhode
