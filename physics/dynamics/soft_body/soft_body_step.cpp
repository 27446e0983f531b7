#include "physics/dynamics/soft_body/soft_body_step.h"

#include "physics/core/parallel.h"
#include "physics/dynamics/islands/island_threads.h"
#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/islands/sleep.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/soft_body/contact_search.h"
#include "physics/dynamics/soft_body/node_island_finder.h"
#include "physics/dynamics/soft_body/shared_scenery.h"

#include <algorithm>
#include <deque>
#include <ranges>

namespace polhode {

namespace {

/// Over a shorter time (s), the solver's error would swamp the force of a joint.
constexpr double shortestReading = 1e-5;

/// A smaller shift (m) is the solver's error, which would lift a resting body off its support.
constexpr double leastShift = 2 * nodeSolveTolerance * tickLength;
/// Fewer nodes take less time than it does to hand them to another thread.
constexpr std::size_t fewestNodesToShare = 50;

} // namespace

class SoftBodyStep::Stepper {
public:
    void advance(const Model& model, State& state, double duration) {
        movers_.resize(model.softBodies.size());
        for (std::size_t i = 0; i < movers_.size(); ++i) {
            movers_[i].begin(model.softBodies[i], state.softBodies[i], {&model, &state});
        }
        search_.find(model, state, movers_, duration);
        startGaps_.clear();
        for (NodeContact& contact : search_.contacts()) {
            const auto known = std::ranges::lower_bound(state.nodeWarmStarts, contact.key, {},
                                                        &NodeWarmStart::key);
            if (known != state.nodeWarmStarts.end() && known->key == contact.key) {
                contact.warmStart(known->force);
            }
            startGaps_.push_back(contact.gap);
        }
        measureMeanForces();
        islands_ = finder_.find(movers_, search_);
        advanceIslands(model, state, duration);
    }

    void takeReadings(const Model& model, State& state, double duration) {
        for (NodeMover& mover : movers_) {
            mover.finish();
            mover.state->touchingPairs = 0;
            mover.state->penetration = 0;
            if (!std::isfinite(mover.state->positions.squaredNorm())) {
                throwDiverged(model, mover.model->id, state.time());
            }
        }
        state.nodeWarmStarts.clear();
        for (const NodeContact& contact : search_.contacts()) {
            if (contact.bears()) {
                state.nodeWarmStarts.push_back({contact.key, contact.force()});
            }
            if (contact.resting == nullptr) {
                noteTouch(contact, touches_);
            }
        }
        std::ranges::stable_sort(state.nodeWarmStarts, {}, &NodeWarmStart::key);
        for (const Touch& touch : touches_) {
            touch.body->touchingPairs += touch.bears ? 1 : 0;
            touch.body->penetration = std::max(touch.body->penetration, touch.depth);
        }
        for (std::size_t i = 0; duration >= shortestReading && i < state.softJoints.size(); ++i) {
            state.softJoints[i] = search_.joints()[i].state;
            state.softJoints[i].push /= duration;
        }
    }

    void handOver(const Model& model, State& state, double duration) {
        for (BodyState& body : state.bodies) {
            body.softContactLoad = nullptr;
        }
        for (const NodeIsland& island : islands_) {
            if (std::ranges::none_of(island.proxies, &RigidProxy::isLoaded)) {
                continue;
            }
            std::vector<int> bodies(island.proxies.size());
            std::ranges::transform(island.proxies, bodies.begin(), &RigidProxy::index);
            wake(model, state, bodies);
            const double share = shiftableShare(island, duration);
            for (const RigidProxy* proxy : island.proxies) {
                const Spatial shift = share * proxy->lead(duration);
                const double size =
                    shift.linear.norm() + shift.angular.norm() * model.bodies[proxy->index].radius;
                proxy->handOver(model, state, duration,
                                proxy->supported && size < leastShift ? Spatial() : shift);
            }
        }
        for (const RigidProxy& proxy : search_.proxies()) {
            if (!proxy.body.dynamic) {
                proxy.handOver(model, state, duration, {});
            }
        }
    }

private:
    /// A soft body and another thing that are near enough to have contacts.
    struct Touch {
        SoftBodyState* body;
        const void* other;
        double depth = 0;
        bool bears = false;
    };

    /// What an island adds to the whole. These are summed in the islands' order, so the number of
    /// threads changes no bit.
    struct Outcome {
        Ledger ledger;
        std::vector<Touch> touches;
    };

    void advanceIslands(const Model& model, State& state, double duration) {
        const std::size_t lanes =
            lanesForIslands(islands_.size(), fewestNodesToShare,
                            [&](std::size_t number) { return islands_[number].nodeCount(); });
        integrators_.resize(std::max(integrators_.size(), lanes));
        outcomes_.assign(islands_.size(), {});
        scenery_.lend(islands_, search_.proxies());
        forEachTask(islands_.size(), lanes, [&](std::size_t lane, std::size_t number) {
            if (!islands_[number].movers.empty()) {
                auto& [ledger, touches] = outcomes_[number];
                integrators_[lane].advance(model, state, islands_[number], duration, ledger);
                for (const NodeContact& contact : integrators_[lane].mutualContacts()) {
                    noteTouch(contact, touches);
                }
            }
        });
        scenery_.collect(search_.proxies());
        touches_.clear();
        for (const auto& [ledger, touches] : outcomes_) {
            state.ledger.add(ledger);
            touches_.insert(touches_.end(), touches.begin(), touches.end());
        }
    }

    void measureMeanForces() {
        std::vector<int> counts(search_.proxies().size());
        for (const NodeContact& contact : search_.contacts()) {
            RigidProxy& rigid = *contact.rigid;
            if (contact.resting == nullptr && rigid.body.dynamic && contact.gap <= closedNodeGap) {
                const double force = std::max(contact.force().dot(contact.normal), 0.0);
                rigid.meanForce += (force - rigid.meanForce) / ++counts[rigid.number];
            }
        }
    }

    static void noteTouch(const NodeContact& contact, std::vector<Touch>& touches) {
        const auto [low, high] =
            std::minmax({contact.shares[0].body->state, contact.nodes().back().body->state});
        const std::pair pair(low, contact.rigid != nullptr ? static_cast<const void*>(contact.rigid)
                                                           : high);
        // The one that is wanted is nearly always the last.
        const auto latest = std::views::reverse(touches);
        const auto known = std::ranges::find(
            latest, pair, [](const Touch& touch) { return std::pair(touch.body, touch.other); });
        Touch& touch =
            known != latest.end() ? *known : touches.emplace_back(Touch{pair.first, pair.second});
        touch.depth = std::max(touch.depth, -contact.gap);
        touch.bears = touch.bears || contact.bears();
    }

    /// How much of their `lead` the rigid bodies can be given, with none put into another.
    double shiftableShare(const NodeIsland& island, double duration) {
        double share = 1;
        for (const NodeContact* contact : island.contacts) {
            if (contact->impending && contact->hasBorne) {
                return 0; // the rigid bodies' own step locates that impact in time
            }
            if (contact->resting != nullptr) {
                const auto shiftAt = [&](const RigidProxy& proxy, const Vec3& arm) {
                    const Spatial lead = proxy.lead(duration);
                    return contact->normal.dot(lead.linear + lead.angular.cross(arm));
                };
                const double closing = shiftAt(*contact->rigid, contact->arm) -
                                       shiftAt(*contact->resting, contact->restingArm());
                const double room =
                    std::max(startGaps_[contact - search_.contacts().data()], 0.0) + allowedOverlap;
                share = closing * share > room ? room / closing : share;
            }
        }
        return share;
    }

    std::vector<NodeMover> movers_;
    NodeContactSearch search_;
    std::vector<double> startGaps_; ///< of its contacts
    NodeIslandFinder finder_;
    std::span<const NodeIsland> islands_;
    SharedScenery scenery_;
    std::deque<NodeIntegrator> integrators_; ///< one for each thread
    std::vector<Outcome> outcomes_;
    std::vector<Touch> touches_;
};

SoftBodyStep::SoftBodyStep() : stepper_(std::make_unique<Stepper>()) {}

SoftBodyStep::~SoftBodyStep() = default;

void SoftBodyStep::advance(const Model& model, State& state, double duration) {
    if (!model.softBodies.empty()) {
        stepper_->advance(model, state, duration);
        stepper_->takeReadings(model, state, duration);
        stepper_->handOver(model, state, duration);
    }
}

void SoftBodyStep::synchronise(const Model& model, State& state) {
    if (std::ranges::any_of(state.softBodies,
                            [](const SoftBodyState& body) { return body.lag > 0; })) {
        stepper_->advance(model, state, 0);
    }
}

} // namespace polhode
