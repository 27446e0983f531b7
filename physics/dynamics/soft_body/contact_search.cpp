#include "physics/dynamics/soft_body/contact_search.h"

#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/geometry/contact/patch_contact.h"

#include <utility>

namespace polhode {
namespace {

/// Room for a node to speed up: as a factor on its body's fastest, and from rest (m/s).
constexpr double nodeSpeedFactor = 1.5;
constexpr double nodeSpeedGain = 0.2;
/// `heldSpeed` is capped by the load of all the mass involved at this acceleration (m/s^2).
/// Otherwise nodes that cannot move would be pushed out ever harder, since the push adds to the
/// load.
constexpr double hardestHeldAcceleration = 40;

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
    std::vector<int> moving = sets.awake();
    moving.insert(moving.end(), sets.driven.begin(), sets.driven.end());
    motionMargins_.assign(state.bodies.size(), 0);
    for (const int i : moving) {
        motionMargins_[i] = motionMarginOf(model.bodies[i], state.bodies[i], model.laws, duration);
    }
    movingBodies_.build(model, state, moving, motionMargins_);
    viewPatches(movers, model.laws, duration);
    for (const PatchView& view : views_) {
        for (const BodyTree* tree :
             {sets.scenery.get(), &sets.sleepers, &std::as_const(movingBodies_)}) {
            tree->forEachOverlap(boxes_[view.number], [&](int body) {
                meetRigidBody(model, state, view, body, duration);
                checkNearPairs(list_.contacts.size(), state);
            });
        }
    }
    if (movers.size() > 1) {
        meetEachOther(model.world, state);
    }
    boundHeldSpeeds(model);
}

void NodeContactSearch::boundHeldSpeeds(const Model& model) {
    double mass = 0;
    for (const SoftBodyModel& body : model.softBodies) {
        mass += body.totalMass;
    }
    for (const RigidProxy& proxy : proxies_) {
        mass += proxy.body.dynamic ? model.bodies[proxy.index].mass : 0;
    }
    for (RigidProxy& proxy : proxies_) {
        const double most =
            tickLength * hardestHeldAcceleration * mass * proxy.body.inverseMass.x();
        proxy.heldSpeed = std::min(proxy.heldSpeed, most);
    }
}

void NodeContactSearch::viewPatches(std::span<NodeMover> movers, const ForceLaws& laws,
                                    double duration) {
    views_.clear();
    boxes_.clear();
    for (NodeMover& mover : movers) {
        const double speed = std::sqrt(mover.state->velocities.rowwise().squaredNorm().maxCoeff());
        const double gain = nodeSpeedGain + laws.uniformAcceleration().norm() * duration;
        const double reach = mover.model->radius + (nodeSpeedFactor * speed + gain) * duration;
        for (const Patch& patch : mover.model->patches) {
            const Bounds bounds = boundsOfNodes(mover.state->positions, patch.nodes);
            views_.push_back({&mover, &patch, static_cast<int>(views_.size()), bounds, reach});
            boxes_.push_back(widened(bounds, reach));
        }
    }
}

RigidProxy& NodeContactSearch::proxyOf(const Model& model, const State& state, int body) {
    if (proxyOfBody_[body] != nullptr) {
        return *proxyOfBody_[body];
    }
    const BodyModel& constants = model.bodies[body];
    const BodyState& from = state.bodies[body];
    const Transform place = placeOf(from);
    RigidProxy& proxy = proxies_.emplace_back(
        RigidProxy{body,
                   from.motion,
                   place,
                   {from.velocity, inverseMassOf(constants, model.world, from.motion),
                    inverseInertiaOf(constants, model.world, from.motion, place.rotation),
                    from.motion == Motion::Dynamic}});
    if (proxy.body.dynamic) {
        proxy.acceleration = from.acceleration;
        BodyState unpressed = from;
        unpressed.softContactLoad.reset();
        const StateView view(model, state);
        proxy.load.linear = constants.mass * model.laws.uniformAcceleration();
        model.laws.forEachOn(body, constants, unpressed, [&](const ForceLaw& law) {
            proxy.load += law.loadOn(view.subject(body)).wrench;
        });
    }
    if (from.softContactLoad && proxy.body.dynamic) {
        const Vec3 load = from.softContactLoad->normal.linear +
                          from.softContactLoad->friction.linear + proxy.load.linear;
        const Vec3 withstood = load / constants.mass - from.acceleration;
        proxy.heldSpeed = tickLength * withstood.norm();
    }
    proxyOfBody_[body] = &proxy;
    return proxy;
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

void NodeContactSearch::meetEachOther(const World& world, const State& state) {
    patchTree_.build(boxes_);
    for (const PatchView& view : views_) {
        patchTree_.forEachOverlap(boxes_[view.number], [&](int number) {
            const PatchView& other = views_[number];
            if (other.body > view.body) {
                list_.meet({view.number, number},
                           mix(view.body->model->material, other.body->model->material, world));
                findMutualContacts(view, other, list_);
                checkNearPairs(list_.contacts.size(), state);
            }
        });
    }
}

} // namespace polhode
