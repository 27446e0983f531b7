#include "physics/dynamics/soft_body/node_island.h"

#include "physics/scene/formula/formulas.h"

#include <algorithm>

namespace polhode {
namespace {

/// A kick solves the yarns and then the contacts, in at least two rounds. There are more while one
/// finds an error of this speed (m/s): as when inextensible cloth lands on its edge, or a blow
/// spreads through several layers.
constexpr double roundTolerance = 0.05;
constexpr int mostKickRounds = 16;
constexpr int nodeContactSweeps = 4; // at most, in each round

/// A floor on the step (s), so that an extreme tension cannot stall the run.
constexpr double shortestYarnStep = 2e-7;

bool holdsDynamic(const NodeContact* contact) {
    return contact->resting != nullptr ||
           (contact->rigid != nullptr && contact->rigid->body.dynamic);
}

bool meets(const NodeContact& contact, Motion motion) {
    return contact.resting == nullptr && contact.rigid->motion == motion;
}

} // namespace

std::size_t NodeIsland::nodeCount() const {
    std::size_t count = 0;
    for (const NodeMover* mover : movers) {
        count += mover->model->mesh->rest.size();
    }
    return count;
}

/// Measures the joints and finds the mutual contacts. Returns the length of the step.
double NodeIntegrator::prepareStep(double elapsed, double left, double fineness) {
    double ofNodes = 0;
    double longest = tickLength;
    for (NodeMover* mover : island_->movers) {
        ofNodes = std::max(ofNodes, mover->fastestSquared());
        longest = std::min(longest, mover->state->yarnStep);
    }
    double ofJoints = 0;
    for (NodeJoint* joint : island_->joints) {
        ofJoints += joint->measure(elapsed);
    }
    for (NodeContact* contact : island_->contacts) {
        if (contact->ball && elapsed > 0) {
            contact->followBall(elapsed);
        }
    }
    const auto fitted = [&](double most) {
        return left > 0 ? left / std::ceil(left / std::max(most, shortestYarnStep)) : 0;
    };
    const double step = fitted(fineness * std::min(longest, 1 / std::sqrt(ofNodes + ofJoints)));
    blow_ = 0;
    for (const RigidProxy* proxy : island_->proxies) {
        blow_ = std::max(blow_, proxy->body.velocity.linear.norm());
    }
    const double sliding = fineness * mutual_.find(step, blow_);

    // Contacts with scenery are solved last, so that no node is left moving into the scenery.
    contacts_.clear();
    for (NodeContact& contact : mutual_.contacts()) {
        contacts_.push_back(&contact);
    }
    std::ranges::copy_if(island_->contacts, std::back_inserter(contacts_), holdsDynamic);
    std::ranges::remove_copy_if(island_->contacts, std::back_inserter(contacts_), holdsDynamic);
    return sliding < step ? fitted(sliding) : step;
}

/// Returns the error (m/s) that the sweeps left between nodes and rigid bodies.
double NodeIntegrator::sweep() {
    double change = infinity;
    double rigidChange = 0;
    for (int sweep = 0; sweep < nodeContactSweeps && change > nodeSolveTolerance; ++sweep) {
        rigidChange = 0;
        for (NodeJoint* joint : island_->joints) {
            rigidChange = std::max(rigidChange, joint->relax());
        }
        change = rigidChange;
        for (NodeContact* contact : sweep == 0 ? contacts_ : bearing_) {
            const double own = contact->relax();
            change = std::max(change, own);
            rigidChange = own > rigidChange && holdsDynamic(contact) ? own : rigidChange;
        }
        if (sweep == 0) {
            bearing_.clear();
            std::ranges::copy_if(contacts_, std::back_inserter(bearing_), &NodeContact::bears);
        }
    }
    if (rigidChange > nodeSolveTolerance) {
        pinches_.solve(contacts_, island_->joints, island_->proxies, nodeCount_);
    }
    return rigidChange;
}

/// A node between a kinematic body and the scenery has nowhere to go. It sinks into the body, which
/// may pass on. The body's force is not carried to the next kick, or it would grow without end.
void NodeIntegrator::spareCrushedNodes() {
    const auto isKinematic = [](const NodeContact* c) { return meets(*c, Motion::Kinematic); };
    if (std::ranges::none_of(island_->contacts, isKinematic)) {
        return;
    }
    backed_.assign(nodeCount_, false);
    for (NodeContact* contact : island_->contacts) {
        if (meets(*contact, Motion::Static) && contact->bears()) {
            contact->stopClosing();
            std::ranges::for_each(contact->nodes(),
                                  [&](const NodeShare& share) { backed_[share.number()] = true; });
        }
    }
    const auto isBacked = [&](const NodeShare& share) { return backed_[share.number()]; };
    for (NodeContact* contact : island_->contacts) {
        if (isKinematic(contact) && contact->isUnmet() &&
            std::ranges::any_of(contact->nodes(), isBacked)) {
            contact->struck = true;
        }
    }
}

void NodeIntegrator::kickAndDrift(double step, Ledger& ledger) {
    NodeKick kick{.step = step, .mass = mass_};
    for (NodeMover* mover : island_->movers) {
        mover->kick(step);
        kick.length = std::max(kick.length, mover->kickLength());
    }
    for (RigidProxy* proxy : island_->proxies) {
        proxy->kick(proxyLag_ + step / 2);
    }
    proxyLag_ = step / 2;
    for (NodeJoint* joint : island_->joints) {
        joint->beginKick(kick);
    }
    for (NodeContact* contact : contacts_) {
        contact->beginKick(kick);
    }

    for (int round = 0; round < mostKickRounds; ++round) {
        double worst = 0;
        for (std::size_t i = 0; i < island_->movers.size(); ++i) {
            const double error = island_->movers[i]->constrain();
            yarnErrors_[i] = std::max(yarnErrors_[i], round > 0 ? error : 0);
            worst = std::max(worst, error);
        }
        worst = std::max(worst, std::min(sweep(), blow_));
        if (round > 0 && worst <= roundTolerance) {
            break;
        }
    }
    spareCrushedNodes();
    mutual_.keepApart(step);
    for (NodeJoint* joint : island_->joints) {
        joint->finishKick(kick, ledger);
    }
    for (NodeContact* contact : contacts_) {
        contact->finishKick(kick, ledger);
    }
    mutual_.finishStep(step);
    for (NodeMover* mover : island_->movers) {
        mover->drift(ledger);
    }
    for (RigidProxy* proxy : island_->proxies) {
        proxy->drift(step);
    }
}

void NodeIntegrator::advance(const Model& model, const State& state, const NodeIsland& island,
                             double duration, Ledger& ledger) {
    island_ = &island;
    nodeCount_ = 0;
    mass_ = 0;
    proxyLag_ = 0;
    for (NodeMover* mover : island.movers) {
        mover->firstNode = nodeCount_;
        nodeCount_ += static_cast<int>(mover->model->mass.size());
        mass_ += mover->model->totalMass;
    }
    for (const RigidProxy* proxy : island.proxies) {
        mass_ += proxy->mass;
    }
    yarnErrors_.assign(island.movers.size(), 0);
    mutual_.begin(model, state, island.movers);
    const double fineness = finenessOf(model.world);
    for (double left = duration; left > 0;) {
        const double step = prepareStep(duration - left, left, fineness);
        kickAndDrift(step, ledger);
        left -= step;
    }
    // The last half kick is usually left for the next tick to take with its first. But rigid bodies
    // and the readings of joints go by whole ticks, and a force must act for its own span of time.
    const auto switches = [&](const Force& force) {
        return (force.nextSwitch(state.time()) < state.time() + 2 * tickLength ||
                !formulasOf(*model.scene, force.id).empty()) &&
               std::ranges::any_of(island.movers, [&](const NodeMover* mover) {
                   return mover->model->id == force.body;
               });
    };
    const auto lags = [](const NodeMover* mover) { return mover->state->lag > 0; };
    if ((duration == 0 || !island.proxies.empty() || !island.joints.empty() ||
         std::ranges::any_of(model.scene->forces, switches)) &&
        std::ranges::any_of(island.movers, lags)) {
        kickAndDrift(prepareStep(duration, 0, fineness), ledger);
    }
    mutual_.finish();
    const bool loaded = std::ranges::any_of(island.proxies, &RigidProxy::isLoaded);
    for (std::size_t i = 0; i < island.movers.size(); ++i) {
        island.movers[i]->bookLoads(ledger);
        island.movers[i]->paceYarns(loaded ? yarnErrors_[i] : 0);
    }
}

} // namespace polhode
