#include "physics/dynamics/soft_body/mutual_contacts.h"

#include "physics/dynamics/soft_body/pair_sieve.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// The kick may change a node's path, so contacts are looked for this far around it: as shares of
/// half the thickness, and of its length.
constexpr double lookoutRadiusShare = 0.1;
constexpr double lookoutWayShare = 0.5;

// As shares of the thickness between two surfaces.
/// An overlap may not grow beyond this, however little the sweeps have converged.
constexpr double deepestThicknessShare = 0.5;
/// Surfaces that are nearer than this have no side to be kept on.
constexpr double coincidentShare = 1e-3;

/// The most sweeps that `keepApart` takes.
constexpr int mostPartingSweeps = 32;

/// A barycentric weight under this is rounding.
constexpr double leastContactWeight = 1e-12;

/// However thin the surfaces are, their sliding asks for no shorter step (s).
constexpr double shortestSlidingStep = 2e-5;

} // namespace

void MutualContacts::begin(const Model& model, const State& state,
                           std::span<NodeMover* const> movers) {
    model_ = &model;
    state_ = &state;
    movers_ = movers;
    meet_ = movers.size() > 1 || movers[0]->model->selfRadius > 0;
    memory_ = meet_ ? std::move(movers[0]->state->mutual) : MutualMemory();
    for (const NodeMover* mover : movers) {
        mover->state->mutual = {};
    }
    contacts_.clear();
    deepest_.clear();
}

void MutualContacts::renewPairs() {
    const MutualMemory old = std::exchange(memory_, {search_.find(*model_, *state_, movers_)});
    const std::vector<NearPair>& pairs = memory_.near->pairs;
    const auto idOf = &NearPairs::Forecast::body;
    if (!old.near || !std::ranges::equal(old.near->bodies, memory_.near->bodies, {}, idOf, idOf)) {
        return;
    }
    auto next = pairs.begin();
    for (const auto& [place, force] : old.forces) {
        const NearPair& pair = old.near->pairs[place];
        next =
            std::find_if(next, pairs.end(), [&](const NearPair& other) { return other >= pair; });
        if (next != pairs.end() && *next == pair) {
            memory_.forces.push_back({static_cast<std::uint64_t>(next - pairs.begin()), force});
        }
    }
}

NodeMover& MutualContacts::moverOf(int number) const {
    if (movers_.size() == 1) {
        return *movers_[0];
    }
    return **std::prev(std::ranges::upper_bound(movers_, number, {}, &NodeMover::firstNode));
}

std::array<Vec3, 4> MutualContacts::positionsOf(const NearPair& pair) const {
    const NodeMover& first = moverOf(pair.nodes[0]);
    const NodeMover& second = moverOf(pair.nodes[3]);
    const auto at = [&](const NodeMover& body, int k) {
        return body.position(pair.nodes[k] - body.firstNode);
    };
    return {at(first, 0), at(pair.ofEdges ? first : second, 1), at(second, 2), at(second, 3)};
}

void MutualContacts::findTouches(double step, double blow) {
    const NearPairs& near = *memory_.near;
    const Vec3 origin = movers_[0]->position(0);
    paths_.resize(near.nodes.back() + 1);
    for (const int number : near.nodes) {
        const NodeMover& body = moverOf(number);
        const int node = number - body.firstNode;
        const Vec3 way = step * body.velocity(node);
        const double radius = movers_.size() > 1 ? body.model->radius : body.model->selfRadius;
        paths_[number] = pathOf(
            body.position(node) - origin,
            lookoutRadiusShare * radius + lookoutWayShare * std::max(way.norm(), step * blow), way);
    }
    sievePairs(paths_, near.pairs, kept_);
    touches_.clear();
    for (const std::size_t place : kept_) {
        const NearPair& pair = near.pairs[place];
        const std::array x = positionsOf(pair);
        const Proximity nearest = pair.ofEdges ? edgeToEdge(x) : nodeToFace(x);
        // The end of an edge is a node, which has contacts of its own.
        if (nearest.interior || !pair.ofEdges) {
            touches_.push_back({place, nearest, nearest.offset.norm()});
        }
    }
}

/// Whether its point is on the rim of a face, and a face beyond that rim is nearer. Such a contact
/// would catch a node that only slides past.
bool MutualContacts::isOutdone(const Touch& touch, std::span<const Touch> others) const {
    const std::vector<NearPair>& pairs = memory_.near->pairs;
    const NearPair& pair = pairs[touch.pair];
    return !touch.nearest.interior && std::ranges::any_of(others, [&](const Touch& other) {
        const NearPair& rival = pairs[other.pair];
        const auto corners = std::span(rival.nodes).subspan(1);
        const auto isShared = [&](int k) {
            return -touch.nearest.weights[k] < leastContactWeight ||
                   std::ranges::find(corners, pair.nodes[k]) != corners.end();
        };
        return std::pair(other.distance, other.pair) < std::pair(touch.distance, touch.pair) &&
               isShared(1) && isShared(2) && isShared(3);
    });
}

/// Returns the longest step in which the contact's sides move by no more than their thickness.
double MutualContacts::addContact(const Touch& touch) {
    const NearPair& pair = memory_.near->pairs[touch.pair];
    NodeMover& first = moverOf(pair.nodes[0]);
    NodeMover& second = moverOf(pair.nodes[3]);
    const double thickness = pair.thickness;
    NodeContact& contact = contacts_.emplace_back();
    contact.key = touch.pair;
    for (int k = 0; k < 4; ++k) {
        if (const double weight = touch.nearest.weights[k]; std::abs(weight) > leastContactWeight) {
            NodeMover& body = weight > 0 ? first : second;
            contact.add(body, pair.nodes[k] - body.firstNode, weight);
        }
    }
    const bool coincident = touch.distance <= coincidentShare * thickness;
    if (!pair.ofEdges && second.model->mesh->isClosed && (touch.nearest.interior || coincident)) {
        // A solid has an inside, which a node that starts there is pushed out of.
        const std::array x = positionsOf(pair);
        contact.normal = (x[2] - x[1]).cross(x[3] - x[1]).normalized();
    } else if (!coincident) {
        contact.normal = touch.nearest.offset / touch.distance;
    }
    contact.gap = contact.normal.dot(touch.nearest.offset) - thickness;
    if (contact.normal.isZero(0) || contact.gap < -2 * thickness ||
        !contact.prepare(mix(first.model->material, second.model->material, model_->world))) {
        contacts_.pop_back();
        return infinity;
    }
    deepest_.push_back(std::min(contact.gap, -deepestThicknessShare * thickness));
    return thickness / contact.relativeVelocity().norm();
}

double MutualContacts::find(double step, double blow) {
    contacts_.clear();
    deepest_.clear();
    if (meet_ && (!memory_.near || !stillHolds(*memory_.near, memory_.age, movers_, step))) {
        renewPairs();
    }
    if (!meet_ || memory_.near->pairs.empty()) {
        return infinity;
    }
    findTouches(step, blow);
    const std::vector<NearPair>& pairs = memory_.near->pairs;
    double longest = infinity;
    for (std::span rest(touches_); !rest.empty();) {
        const NearPair& leader = pairs[rest.front().pair];
        const auto end = std::ranges::find_if(rest, [&](const Touch& touch) {
            const NearPair& pair = pairs[touch.pair];
            return pair.ofEdges != leader.ofEdges || pair.nodes[0] != leader.nodes[0];
        });
        const std::span<const Touch> ofNode(rest.begin(), end);
        for (const Touch& touch : ofNode) {
            longest = isOutdone(touch, ofNode) ? longest : std::min(longest, addContact(touch));
        }
        rest = rest.subspan(ofNode.size());
    }
    auto known = memory_.forces.begin();
    for (NodeContact& contact : contacts_) {
        while (known != memory_.forces.end() && known->key < contact.key) {
            ++known;
        }
        if (known != memory_.forces.end() && known->key == contact.key) {
            contact.warmStart(known->force);
        }
    }
    return std::max(longest, shortestSlidingStep);
}

void MutualContacts::keepApart(double step) {
    bool parted = step > 0;
    for (int sweep = 0; parted && sweep < mostPartingSweeps; ++sweep) {
        parted = false;
        for (std::size_t i = 0; i < contacts_.size(); ++i) {
            NodeContact& contact = contacts_[i];
            const double rate = contact.relativeVelocity().dot(contact.normal);
            if (contact.gap + step * (rate + nodeSolveTolerance) < deepest_[i]) {
                contact.relax();
                parted = true;
            }
        }
    }
}

void MutualContacts::finishStep(double step) {
    memory_.age += step;
    memory_.forces.clear();
    for (const NodeContact& contact : contacts_) {
        if (contact.bears()) {
            memory_.forces.push_back({contact.key, contact.force()});
        }
    }
}

void MutualContacts::finish() {
    movers_[0]->state->mutual = std::move(memory_);
}

} // namespace polhode
