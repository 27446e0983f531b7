#include "physics/run/soft_ray.h"
#include "ui/view/soft_body/skin.h"

namespace polhode::ui {
namespace {

constexpr int tubeSides = 12;
/// The circle's first vertex is repeated for the texture's seam, and one more is the tip of a cap.
constexpr int tubeVerticesAtNode = tubeSides + 2;

std::uint32_t tubeVertex(int node, int corner) {
    return static_cast<std::uint32_t>(node * tubeVerticesAtNode + corner);
}

class TubeSkin : public Skin {
public:
    TubeSkin(const SoftBody& body, const SoftMesh& mesh)
        : isRing_(std::holds_alternative<SoftRing>(body.form)),
          count_(static_cast<int>(mesh.rest.size()) - (isRing_ ? 1 : 0)),
          radius_(static_cast<float>(tubeRadiusOf(body))),
          inset_(isRing_ ? radius_ - static_cast<float>(body.thickness / 2) : 0), before_(count_),
          after_(count_) {
        const Vec3 across =
            isRing_ ? Vec3::UnitY() : (mesh.rest[1] - mesh.rest[0]).unitOrthogonal();
        across_ = (body.pose.orientation * across).cast<float>();
        for (int node = 0; node < count_; ++node) {
            before_[node] = after_[node] = node;
        }
        for (const auto& [low, high] : mesh.edges) {
            const auto [from, to] = high == low + 1 ? NodePair{low, high} : NodePair{high, low};
            after_[from] = to;
            before_[to] = from;
        }
        for (const SoftSpring& spring : mesh.springs) {
            if (spring.b == count_) {
                threads.push_back({spring.a, spring.b});
            }
        }
        figure = std::make_shared<const Figure>(topology());
    }

    std::vector<LiveVertex> vertices(const SoftSample& sample, bool /*outlined*/) const override {
        std::vector<LiveVertex> all;
        all.reserve(tubeVertex(count_, 0));
        Eigen::Vector3f across = across_;
        for (int node = 0; node < count_; ++node) {
            const Eigen::Vector3f along =
                (sample.offsets[after_[node]] - sample.offsets[before_[node]]).normalized();
            // Carried from node to node, so that the tube does not twist.
            across = (across - across.dot(along) * along).normalized();
            const Eigen::Vector3f inward = along.cross(across);
            const Eigen::Vector3f center = sample.offsets[node] + inset_ * inward;
            const float share = static_cast<float>(node) / static_cast<float>(count_ - 1);
            for (int corner = 0; corner <= tubeSides; ++corner) {
                const float turns = static_cast<float>(corner) / tubeSides;
                const auto angle = static_cast<float>(2 * pi * turns);
                const Eigen::Vector3f out = std::cos(angle) * across + std::sin(angle) * inward;
                all.push_back(
                    {center + radius_ * out, out, out, Eigen::Vector3f::Ones(), {share, turns}});
            }
            const Eigen::Vector3f out = after_[node] == node ? along : Eigen::Vector3f(-along);
            all.push_back(
                {center + radius_ / 3 * out, out, out, Eigen::Vector3f::Ones(), {share, 0.5F}});
        }
        return all;
    }

private:
    LiveMesh topology() const {
        LiveMesh topology;
        for (int node = 0; node < count_; ++node) {
            const int next = after_[node];
            const std::uint32_t tip = tubeVertex(node, tubeSides + 1);
            for (int corner = 0; corner < tubeSides; ++corner) {
                const std::uint32_t here = tubeVertex(node, corner);
                const std::uint32_t there = tubeVertex(next, corner);
                topology.wires.push_back({here, here + 1});
                if (next != node) {
                    topology.triangles.push_back({here, here + 1, there + 1});
                    topology.triangles.push_back({here, there + 1, there});
                    topology.wires.push_back({here, there});
                } else {
                    topology.triangles.push_back({here, here + 1, tip});
                }
                if (before_[node] == node) {
                    topology.triangles.push_back({here + 1, here, tip});
                }
            }
        }
        return topology;
    }

    bool isRing_;
    int count_; ///< of the nodes that it runs through
    float radius_;
    float inset_; ///< moves a tyre inward, so that its tread is at the contact surface
    Eigen::Vector3f across_ = Eigen::Vector3f::UnitY();
    std::vector<int> before_; ///< the node itself, at an end
    std::vector<int> after_;
};

} // namespace

std::unique_ptr<Skin> tubeSkinOf(const SoftBody& body, const SoftMesh& mesh) {
    return std::make_unique<TubeSkin>(body, mesh);
}

} // namespace polhode::ui
