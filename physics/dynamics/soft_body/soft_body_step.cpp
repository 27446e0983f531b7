#include "physics/dynamics/soft_body/soft_body_step.h"

#include "physics/core/error.h"
#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/islands/sleep.h"
#include "physics/dynamics/soft_body/contact_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace polhode {
namespace {

/// Contacts are swept until none changes a speed by more than this (m/s), or this many times.
constexpr double nodeSolveTolerance = 1e-5;
constexpr int nodeContactSweeps = 4; // in each of a kick's two rounds

/// A floor on the step (s), so that an extreme tension cannot stall the run.
constexpr double shortestYarnStep = 2e-7;

} // namespace

/// Soft bodies that touch each other, or the same moving body, and so step together.
struct NodeIsland {
    std::vector<NodeMover*> movers;
    std::vector<NodeContact*> contacts;
    std::vector<RigidProxy*> proxies; ///< the dynamic ones
    std::vector<NodeContact*> bearing;

    void sweepContacts() {
        double change = 0;
        bearing.clear();
        for (NodeContact* contact : contacts) {
            change = std::max(change, contact->relax());
            if (contact->bears()) {
                bearing.push_back(contact);
            }
        }
        for (int sweep = 1; sweep < nodeContactSweeps && change > nodeSolveTolerance; ++sweep) {
            change = 0;
            for (NodeContact* contact : bearing) {
                change = std::max(change, contact->relax());
            }
        }
    }

    void kickAndDrift(double step, Ledger& ledger) {
        double kick = 0;
        for (NodeMover* mover : movers) {
            mover->kick(step);
            kick = std::max(kick, mover->kickLength());
        }
        for (RigidProxy* proxy : proxies) {
            proxy->body.push(kick * proxy->load.linear, kick * proxy->load.angular);
        }
        for (NodeContact* contact : contacts) {
            contact->beginKick(kick, step);
        }
        for (int round = 0; round < 2; ++round) {
            std::ranges::for_each(movers, &NodeMover::constrain);
            sweepContacts();
        }
        for (NodeContact* contact : contacts) {
            contact->finishKick(step, ledger);
        }
        for (NodeMover* mover : movers) {
            mover->drift(ledger);
        }
    }

    void advance(const Model& model, double duration, Ledger& ledger) {

        const auto lags = [](const NodeMover* mover) { return mover->state->lag > 0; };
        if (duration == 0 && std::ranges::all_of(movers, lags)) {
            kickAndDrift(0, ledger);
        }
        // A proxy is stepped as the nodes are, so its velocity must lag as theirs do.
        for (RigidProxy* proxy : proxies) {
            proxy->body.velocity.linear -= movers.front()->state->lag * proxy->acceleration;
        }
        const double fineness = finenessOf(model.world);
        for (double left = duration; left > 0;) {
            double longest = tickLength;
            for (const NodeMover* mover : movers) {
                longest = std::min(longest, mover->stableStep());
            }
            const double step =
                left / std::ceil(left / std::max(fineness * longest, shortestYarnStep));
            kickAndDrift(step, ledger);
            left -= step;
        }
        for (RigidProxy* proxy : proxies) {
            proxy->lag = movers.front()->state->lag;
        }
        for (const NodeMover* mover : movers) {
            mover->bookLoads(ledger);
        }
    }
};

class SoftBodyStep::Stepper {
public:
    void advance(const Model& model, State& state, double duration) {
        for (const BodyState& body : state.bodies) {
            state.ledger.book(Account::Impact,
                              body.softContactLoad ? -body.softContactLoad->advancedWork : 0);
        }
        movers_.resize(model.softBodies.size());
        for (std::size_t i = 0; i < movers_.size(); ++i) {
            movers_[i].begin(model.softBodies[i], state.softBodies[i], {&model, &state},
                             tickLength);
        }
        search_.find(model, state, movers_, duration);
        for (NodeContact& contact : search_.contacts()) {
            const auto known = std::ranges::lower_bound(state.nodeWarmStarts, contact.key, {},
                                                        &NodeWarmStart::key);
            if (known != state.nodeWarmStarts.end() && known->key == contact.key) {
                contact.warmStart(known->force);
            }
        }
        group(state.bodies.size());
        for (NodeIsland& island : islands_) {
            if (!island.movers.empty()) {
                island.advance(model, duration, state.ledger);
            }
        }
    }

    void takeReadings(const Model& model, State& state) {
        for (NodeMover& mover : movers_) {
            mover.finish();
            mover.state->touchingPairs = 0;
            mover.state->penetration = 0;
            if (!std::isfinite(mover.state->positions.squaredNorm())) {
                throwDiverged(model, mover.model->id, static_cast<double>(state.tick) * tickLength);
            }
        }
        state.nodeWarmStarts.clear();
        std::vector<std::pair<SoftBodyState*, const void*>> pairs;
        for (const NodeContact& contact : search_.contacts()) {
            SoftBodyState& first = *contact.shares[0].body->state;
            first.penetration = std::max(first.penetration, -contact.gap);
            if (!contact.bears()) {
                continue;
            }
            state.nodeWarmStarts.push_back({contact.key, contact.force()});
            const auto [low, high] = std::minmax({&first, contact.nodes().back().body->state});
            const std::pair pair(
                low, contact.rigid != nullptr ? static_cast<const void*>(contact.rigid) : high);
            if (std::ranges::find(pairs, pair) == pairs.end()) {
                pairs.push_back(pair);
                ++low->touchingPairs;
            }
        }
        std::ranges::stable_sort(state.nodeWarmStarts, {}, &NodeWarmStart::key);
    }

    // A force that reached the rigid body later than the nodes would pump energy into both.
    void pressRigidBodies(const Model& model, State& state, double duration) {
        for (BodyState& body : state.bodies) {
            const std::shared_ptr<const SoftContactLoad> last =
                std::exchange(body.softContactLoad, nullptr);
            if (last && !last->advanced.linear.isZero(0)) {
                body.softContactLoad = std::make_shared<const SoftContactLoad>(
                    SoftContactLoad{-1 / tickLength * last->advanced, {}, last->point});
            }
        }
        std::vector<int> pressed;
        for (const RigidProxy& proxy : search_.proxies()) {
            if (proxy.pressure == 0) {
                continue;
            }
            const SoftContactLoad& impulses = proxy.impulses;
            BodyState& body = state.bodies[proxy.index];
            SoftContactLoad softContactLoad{1 / duration * impulses.normal,
                                            1 / duration * impulses.friction,
                                            body.center + impulses.point / proxy.pressure,
                                            proxy.lag / duration * impulses.normal};
            const Velocity& velocity = proxy.body.velocity;
            softContactLoad.advancedWork =
                -power(softContactLoad.advanced, {velocity.linear, velocity.angular});
            state.ledger.book(Account::Impact, softContactLoad.advancedWork);
            softContactLoad.normal += 1 / tickLength * softContactLoad.advanced;
            softContactLoad.normal +=
                body.softContactLoad ? body.softContactLoad->normal : Spatial{};
            body.softContactLoad = std::make_shared<const SoftContactLoad>(softContactLoad);
            addLoad(body.impulse, {impulses.normal.linear.norm(), impulses.friction.linear.norm()},
                    1);
            pressed.push_back(proxy.index);
        }
        wake(model, state, pressed);
    }

private:
    int numberOf(const NodeMover* mover) const { return static_cast<int>(mover - movers_.data()); }

    /// Each island is filed under its first soft body.
    void group(std::size_t rigidCount) {
        std::vector<int> labels(movers_.size());
        std::iota(labels.begin(), labels.end(), 0);
        std::vector<int> toucher(rigidCount, -1);
        for (const NodeContact& contact : search_.contacts()) {
            int other = numberOf(contact.nodes().back().body);
            if (contact.rigid != nullptr && contact.rigid->body.dynamic) {
                int& first = toucher[contact.rigid->index];
                other = first = first < 0 ? other : first;
            }
            const auto [low, high] =
                std::minmax({labels[numberOf(contact.shares[0].body)], labels[other]});
            if (low != high) {
                std::ranges::replace(labels, high, low);
            }
        }
        islands_.resize(movers_.size());
        for (NodeIsland& island : islands_) {
            island.movers.clear();
            island.contacts.clear();
            island.proxies.clear();
        }
        for (NodeMover& mover : movers_) {
            islands_[labels[numberOf(&mover)]].movers.push_back(&mover);
        }
        for (NodeContact& contact : search_.contacts()) {
            islands_[labels[numberOf(contact.shares[0].body)]].contacts.push_back(&contact);
        }
        // Contacts with scenery are solved last, so that a node under a heavy body is not left
        // moving into the scenery.
        for (NodeIsland& island : islands_) {
            std::ranges::stable_partition(island.contacts, [](const NodeContact* contact) {
                return contact->rigid == nullptr || contact->rigid->body.dynamic;
            });
        }
        for (RigidProxy& proxy : search_.proxies()) {
            if (toucher[proxy.index] >= 0) {
                islands_[labels[toucher[proxy.index]]].proxies.push_back(&proxy);
            }
        }
    }

    std::vector<NodeMover> movers_;
    NodeContactSearch search_;
    std::vector<NodeIsland> islands_;
};

SoftBodyStep::SoftBodyStep() : stepper_(std::make_unique<Stepper>()) {}

SoftBodyStep::~SoftBodyStep() = default;

void SoftBodyStep::advance(const Model& model, State& state, double duration) {
    if (!model.softBodies.empty()) {
        stepper_->advance(model, state, duration);
        stepper_->takeReadings(model, state);
        stepper_->pressRigidBodies(model, state, duration);
    }
}

void SoftBodyStep::synchronise(const Model& model, State& state) {
    if (!model.softBodies.empty()) {
        stepper_->advance(model, state, 0);
    }
}

} // namespace polhode
