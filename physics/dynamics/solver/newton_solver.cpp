// With the impulses x a function of the velocities, the bodies' own equation is F(u) = 0, where
//     F(u) = u - J^T (x(u) - x0)
// But for friction's share of the load, F is the gradient of a convex function, so a search along
// Newton's direction finds where it stops falling. x0 then moves to x, and the stiffness rises.

#include "physics/dynamics/solver/newton_solver.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace polhode {
namespace {

constexpr int mostRounds = 80;
constexpr int mostNewtonSteps = 12;
constexpr int mostLineSteps = 12;

/// Each round may change a load by about this multiple of itself. Any more, and redundant points
/// that disagree a little would fight each other.
constexpr double startingGain = 4;
/// The gain falls by this after a round that does not converge, and rises by it after an easy one
/// that gains little, as under a far heavier body.
constexpr double gainStep = 8;
/// A stiffness, as a multiple of the effective mass, beyond which rounding would swamp the masses.
constexpr double greatestStiffness = 1e9;

/// It gives up after this many rounds that do not bring the residual under this share of the best.
/// A load needs five to grow a millionfold.
constexpr int patience = 6;
constexpr double progressShare = 0.9;
/// A round that raises the load by this factor counts as progress too. Where friction wedges a
/// body, the residual rises until the load is great enough to stop the slip (Painleve's paradox).
constexpr double wedgingGrowth = 1.05;
/// That holds up to this multiple of the bodies' momentum. A greater load stops nothing more, and
/// would stay locked in the wedge.
constexpr double wedgingMomentumShare = 30;

/// A round is solved until it is out by this share of the residual that it started with.
constexpr double roundShare = 0.02;
/// A line search ends where the slope has fallen to this share.
constexpr double flatShare = 0.05;

} // namespace

int NewtonSolver::nodeOf(SolverBody& body) {
    if (!body.dynamic) {
        return -1;
    }
    int& number = nodeOfSlot_[&body - constraints_->bodies.data()];
    if (number < 0) {
        number = static_cast<int>(nodes_.size());
        // A body that can turn about only one of the world's axes has zeros on its diagonal.
        const Mat3& inverse = body.inverseInertia;
        nodes_.push_back({&body, body.inverseMass.cwiseSqrt(),
                          inverse.diagonal().minCoeff() > 0
                              ? Mat3(inverse.llt().matrixL())
                              : Mat3(inverse.diagonal().cwiseSqrt().asDiagonal())});
    }
    return number;
}

void NewtonSolver::layOut() {
    nodeOfSlot_.resize(std::max(nodeOfSlot_.size(), constraints_->bodies.size()), -1);
    nodes_.clear();
    const auto scaled = [this](int node, const Spatial& on) {
        Vec6 row = Vec6::Zero();
        if (node >= 0) {
            row << nodes_[node].linear.cwiseProduct(on.linear),
                nodes_[node].angular.transpose() * on.angular;
        }
        return row;
    };
    joints_.clear();
    trials_.clear();
    for (const Row* row : constraints_->rows) {
        const Ends ends{nodeOf(*row->a), nodeOf(*row->b)};
        const auto& [onA, onB] =
            joints_
                .emplace_back(
                    JointTerm{ends, {scaled(ends[0], row->onA), scaled(ends[1], row->onB)}})
                .jacobian;
        trials_.push_back({onA.squaredNorm() + onB.squaredNorm()});
    }
    contacts_.resize(constraints_->blocks.size());
    for (std::size_t i = 0; const ContactBlock* block : constraints_->blocks) {
        ContactTerm& term = contacts_[i++];
        term.ends = {nodeOf(*block->a), nodeOf(*block->b)};
        for (int entry = 0; entry < 6; ++entry) {
            const Row row = block->rowOf(entry);
            term.jacobian[0].row(entry) = scaled(term.ends[0], row.onA);
            term.jacobian[1].row(entry) = scaled(term.ends[1], row.onB);
        }
    }
    for (const Node& node : nodes_) {
        nodeOfSlot_[node.body - constraints_->bodies.data()] = -1;
    }
}

bool NewtonSolver::analyse() {
    edges_.clear();
    const auto addEdge = [this](const auto& term) {
        const BlockMatrix::Edge edge = std::minmax(term.ends[0], term.ends[1]);
        if (edge.first >= 0 && (edges_.empty() || edges_.back() != edge)) {
            edges_.push_back(edge);
        }
    };
    std::ranges::for_each(joints_, addEdge);
    std::ranges::for_each(contacts_, addEdge);
    std::ranges::sort(edges_);
    edges_.erase(std::ranges::unique(edges_).begin(), edges_.end());
    if (analysedNodes_ != nodes_.size() || analysedEdges_ != edges_) {
        factorisedJoints_.clear();
        analysedNodes_ = 0;
        if (!matrix_.analyse(static_cast<int>(nodes_.size()), edges_)) {
            return false;
        }
        analysedNodes_ = nodes_.size();
        analysedEdges_ = edges_;
    }
    return true;
}

/// The largest violation of any constraint, as a speed (m/s).
double NewtonSolver::residual() {
    double largest = 0;
    for (std::size_t i = 0; const Row* row : constraints_->rows) {
        if (const double mobility = trials_[i++].mobility + row->compliance; mobility > 0) {
            largest =
                std::max(largest, rowStrictness * std::abs(row->correction(mobility)) * mobility);
        }
    }
    for (ContactBlock* block : constraints_->blocks) {
        ContactLaw law(*block, 1);
        law.evaluate(Vec6::Zero());
        largest = std::max(largest, law.distance());
    }
    return largest;
}

/// The sum of the sizes of the bodies' momenta.
double NewtonSolver::momentum() const {
    double sum = 0;
    for (const Node& node : nodes_) {
        sum += node.body->velocity.linear.norm() / node.body->inverseMass.x();
    }
    return sum;
}

/// Starts a round. Loads are measured by the speeds that they give, and `gain` is per unit of that.
void NewtonSolver::stiffen(double gain, double leastLoad) {
    const auto stiffnessFor = [&](double load) {
        return std::min(gain * std::max(load, leastLoad), greatestStiffness);
    };
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        const Row& row = *constraints_->rows[i];
        JointTrial& trial = trials_[i];
        const bool bounded = row.lower > -infinity || row.upper < infinity;
        const double stiffness =
            bounded ? stiffnessFor(std::abs(row.impulse) * trial.mobility) : greatestStiffness;
        joints_[i].stiffness =
            trial.mobility > 0 ? 1 / (trial.mobility / stiffness + row.compliance) : 0;
        trial.start = row.impulse - joints_[i].stiffness * row.error();
        trial.rate = trial.heading = 0;
    }
    laws_.clear();
    for (std::size_t i = 0; ContactBlock * block : constraints_->blocks) {
        laws_.emplace_back(*block, stiffnessFor(block->load() * block->mobility()(5, 5)));
        contacts_[i].twist.setZero();
        contacts_[i++].heading.setZero();
    }
    change_.assign(nodes_.size(), Vec6::Zero());
    direction_.assign(nodes_.size(), Vec6::Zero());
}

/// Finds the impulses this share of the way along the direction. Returns the slope there.
double NewtonSolver::evaluate(double share) {
    double slope = 0;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        slope += direction_[i].dot(change_[i] + share * direction_[i]);
    }
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        const Row& row = *constraints_->rows[i];
        JointTrial& trial = trials_[i];
        const double wanted =
            trial.start - joints_[i].stiffness * (trial.rate + share * trial.heading);
        trial.impulse = std::clamp(wanted, row.lower, row.upper);
        joints_[i].binds = row.lower < wanted && wanted < row.upper;
        slope -= trial.heading * (trial.impulse - row.impulse);
    }
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        ContactTerm& term = contacts_[i];
        term.excess = laws_[i].evaluate(term.twist + share * term.heading);
        slope -= term.heading.dot(term.excess);
    }
    return slope;
}

/// Computes F(u), and returns its largest norm over the bodies, as a speed (m/s).
double NewtonSolver::findGradient() {
    gradient_ = change_;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            if (const int node = joints_[i].ends[side]; node >= 0) {
                gradient_[node] -= (trials_[i].impulse - constraints_->rows[i]->impulse) *
                                   joints_[i].jacobian[side];
            }
        }
        for (const ContactTerm& term : contacts_) {
            if (const int node = term.ends[side]; node >= 0) {
                gradient_[node].noalias() -= term.jacobian[side].transpose() * term.excess;
            }
        }
    }
    double sum = 0;
    double largest = 0;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const double speed = gradient_[i].squaredNorm() * nodes_[i].body->inverseMass.x();
        largest = std::max(largest, speed);
        sum += speed;
    }
    return std::isfinite(sum) ? std::sqrt(largest) : infinity;
}

void NewtonSolver::factorise() {
    if (contacts_.empty() && joints_ == factorisedJoints_) {
        return;
    }
    const bool symmetric = std::ranges::none_of(
        laws_, [](const ContactLaw& law) { return law.bearsLoad() && law.slips(); });
    matrix_.setIdentity(symmetric);
    const auto forEachBlock = [this](const Ends& ends, auto add) {
        for (std::size_t i = 0; i < 2; ++i) {
            for (std::size_t j = 0; j < 2; ++j) {
                if (Mat6* block =
                        ends[i] >= 0 && ends[j] >= 0 ? matrix_.block(ends[i], ends[j]) : nullptr) {
                    add(*block, i, j);
                }
            }
        }
    };
    for (const JointTerm& term : joints_) {
        if (term.binds) {
            forEachBlock(term.ends, [&](Mat6& block, std::size_t i, std::size_t j) {
                block.noalias() += term.stiffness * term.jacobian[i] * term.jacobian[j].transpose();
            });
        }
    }
    for (std::size_t k = 0; k < contacts_.size(); ++k) {
        const ContactTerm& term = contacts_[k];
        if (laws_[k].bearsLoad()) {
            const Mat6 tangent = laws_[k].tangent();
            Mat6 pushed;
            std::size_t known = 2;
            forEachBlock(term.ends, [&](Mat6& block, std::size_t i, std::size_t j) {
                if (std::exchange(known, i) != i) {
                    const Mat6 transposed = term.jacobian[i].transpose();
                    pushed.setZero();
                    addProduct(pushed, transposed, tangent, 1);
                }
                addProduct(block, pushed, term.jacobian[j], 1);
            });
        }
    }
    matrix_.factorise();
    factorisedJoints_.assign(joints_.begin(), contacts_.empty() ? joints_.end() : joints_.begin());
}

void NewtonSolver::findDirection() {
    factorise();
    std::ranges::transform(gradient_, direction_.begin(),
                           [](const Vec6& part) -> Vec6 { return -part; });
    matrix_.solve(direction_);
    const auto along = [this](int node) { return node >= 0 ? direction_[node] : Vec6::Zero(); };
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        const JointTerm& term = joints_[i];
        trials_[i].heading =
            term.jacobian[0].dot(along(term.ends[0])) + term.jacobian[1].dot(along(term.ends[1]));
    }
    for (ContactTerm& term : contacts_) {
        term.heading.noalias() = term.jacobian[0] * along(term.ends[0]);
        if (term.ends[1] >= 0) {
            term.heading.noalias() += term.jacobian[1] * direction_[term.ends[1]];
        }
    }
}

/// The Illinois method on the slope, which starts as given. It leaves the impulses at its answer.
double NewtonSolver::searchLine(double slope) {
    const double flat = flatShare * std::abs(slope);
    std::array<double, 2> shares{0, 1};
    std::array<double, 2> slopes{slope, evaluate(1)};
    double share = 1;
    for (int i = 0, lastSide = -1; i < mostLineSteps && slope < 0 && slopes[1] > flat; ++i) {
        share = shares[0] + (shares[1] - shares[0]) * slopes[0] / (slopes[0] - slopes[1]);
        const double found = evaluate(share);
        if (std::abs(found) <= flat) {
            break;
        }
        const int side = found > 0 ? 1 : 0;
        shares[side] = share;
        slopes[side] = found;
        slopes[1 - side] /= std::exchange(lastSide, side) == side ? 4 : 1;
    }
    return share;
}

/// Returns how many steps it took, if it converged.
std::optional<int> NewtonSolver::minimise(double tolerance) {
    evaluate(0);
    findGradient();
    for (int step = 0; step < mostNewtonSteps; ++step) {
        findDirection();
        double slope = 0;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            slope += direction_[i].dot(gradient_[i]);
        }
        const double share = searchLine(slope);
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            change_[i] += share * direction_[i];
        }
        for (JointTrial& trial : trials_) {
            trial.rate += share * trial.heading;
        }
        for (ContactTerm& term : contacts_) {
            term.twist += share * term.heading;
        }
        const double left = findGradient();
        if (left <= tolerance || left == infinity) {
            return left <= tolerance ? std::optional(step + 1) : std::nullopt;
        }
    }
    return std::nullopt;
}

void NewtonSolver::apply() {
    for (std::size_t i = 0; Row * row : constraints_->rows) {
        row->add(trials_[i++].impulse - row->impulse);
    }
    std::ranges::for_each(laws_, &ContactLaw::apply);
}

void NewtonSolver::save() {
    bestImpulses_.clear();
    constraints_->forEachImpulse([this](double impulse) { bestImpulses_.push_back(impulse); });
    bestVelocities_.clear();
    for (const Node& node : nodes_) {
        bestVelocities_.push_back(node.body->velocity);
    }
}

void NewtonSolver::restore() const {
    auto saved = bestImpulses_.begin();
    constraints_->forEachImpulse([&saved](double& impulse) { impulse = *saved++; });
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        nodes_[i].body->velocity = bestVelocities_[i];
    }
}

void NewtonSolver::improve(const Constraints& constraints, double tolerance) {
    constraints_ = &constraints;
    layOut();
    const double first = residual();
    if (first <= tolerance || !analyse()) {
        return;
    }
    save();
    double best = first;
    double left = first;
    double gain = startingGain;
    const double mostLoad = wedgingMomentumShare * momentum();
    for (int round = 0, fruitless = 0; round < mostRounds && fruitless < patience; ++round) {
        stiffen(gain / left, first);
        ++fruitless;
        const auto steps = minimise(std::max(roundShare * left, tolerance / 4));
        if (!steps) {
            if (left <= stallingSpeed) {
                return;
            }
            gain /= gainStep;
            continue;
        }
        const double load = constraints.load();
        apply();
        if (const double now = constraints.load(); now > wedgingGrowth * load && now < mostLoad) {
            fruitless = 0;
        }
        const double before = std::exchange(left, residual());
        if (left <= tolerance || (left <= stallingSpeed && left > before / 2)) {
            return;
        }
        gain *= *steps <= 2 && left > before / 2 ? gainStep : 1;
        if (left < progressShare * best) {
            best = left;
            fruitless = 0;
            save();
        }
    }
    restore();
}

} // namespace polhode
