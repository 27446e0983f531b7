#include "ui/view/soft_body/skin.h"

#include <algorithm>
#include <map>

namespace polhode::ui {
namespace {

/// The rest shape is a box, or one side of one.
constexpr std::size_t sidesOfRestShape = 6;
constexpr std::uint32_t noSkinVertex = UINT32_MAX;

/// Texture coordinates. On a vertical side the texture is upright, and from outside it is not
/// mirrored.
Eigen::Vector2f placeInPicture(const Vec3& rest, const Vec3& normal, const Vec3& size) {
    const Vec3 up = normal.z() == 0 ? Vec3::UnitZ() : Vec3::UnitY();
    const Vec3 right = up.cross(normal);
    const auto along = [&](const Vec3& way) {
        return static_cast<float>(0.5 + rest.dot(way) / size.dot(way.cwiseAbs()));
    };
    return {along(right), along(up)};
}

class SurfaceSkin : public Skin {
public:
    explicit SurfaceSkin(const SoftMesh& mesh) : isClosed_(mesh.isClosed) {
        addTriangles(mesh);
        addWires();
        findThreads(mesh);
        figure = std::make_shared<const Figure>(topology_);
    }

    std::vector<LiveVertex> vertices(const SoftSample& sample, bool outlined) const override {
        std::vector<LiveVertex> all(nodes_.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i].position = sample.offsets[nodes_[i]];
            all[i].texture = places_[i];
        }
        for (const auto& [a, b, c] : topology_.triangles) {
            const Eigen::Vector3f area =
                (all[b].position - all[a].position).cross(all[c].position - all[a].position);
            for (const std::uint32_t corner : {a, b, c}) {
                all[corner].normal += area;
            }
        }
        for (LiveVertex& vertex : all) {
            vertex.normal.normalize();
        }
        if (outlined) {
            findOutward(all, sample);
        }
        return all;
    }

private:
    /// A node has a vertex for each side that it lies on.
    void addTriangles(const SoftMesh& mesh) {
        const Vec3 size = mesh.rest.back() - mesh.rest.front();
        std::vector<std::uint32_t> known(sidesOfRestShape * mesh.rest.size(), noSkinVertex);
        for (const NodeTriple& t : mesh.triangles) {
            const Vec3& origin = mesh.rest[t[0]];
            const Vec3 area = (mesh.rest[t[1]] - origin).cross(mesh.rest[t[2]] - origin);
            Eigen::Index axis = 0;
            area.cwiseAbs().maxCoeff(&axis);
            const Vec3 normal = std::copysign(1.0, area[axis]) * Vec3::Unit(axis);
            const std::size_t side = 2 * axis + (area[axis] > 0 ? 1 : 0);
            std::ranges::transform(t, topology_.triangles.emplace_back().begin(), [&](int node) {
                std::uint32_t& vertex = known[sidesOfRestShape * node + side];
                if (vertex == noSkinVertex) {
                    vertex = static_cast<std::uint32_t>(nodes_.size());
                    nodes_.push_back(node);
                    places_.push_back(placeInPicture(mesh.rest[node], normal, size));
                }
                return vertex;
            });
        }
    }

    /// A triangle's side is a border if no other runs back along it.
    void addWires() {
        for (const auto& [a, b, c] : topology_.triangles) {
            topology_.wires.insert(topology_.wires.end(), {{a, b}, {b, c}, {c, a}});
        }
        std::ranges::sort(topology_.wires);
        std::multimap<std::uint32_t, std::uint32_t> open;
        for (const auto& [from, to] : topology_.wires) {
            if (!std::ranges::binary_search(topology_.wires, std::array{to, from})) {
                open.emplace(from, to);
            }
        }
        while (!open.empty()) {
            auto& run = borders.emplace_back(1, nodes_[open.begin()->first]);
            for (auto side = open.begin(); side != open.end();) {
                const std::uint32_t next = side->second;
                run.push_back(nodes_[next]);
                open.erase(side);
                side = open.find(next);
            }
        }
    }

    void findThreads(const SoftMesh& mesh) {
        std::vector<NodePair> shown;
        shown.reserve(topology_.wires.size());
        for (const auto& [from, to] : topology_.wires) {
            shown.push_back(
                {std::min(nodes_[from], nodes_[to]), std::max(nodes_[from], nodes_[to])});
        }
        std::ranges::sort(shown);
        std::ranges::set_difference(mesh.edges, shown, std::back_inserter(threads));
    }

    /// A sheet has no outside, but its edges and the crests of its folds point away from their
    /// neighbours.
    void findOutward(std::vector<LiveVertex>& all, const SoftSample& sample) const {
        std::vector<Eigen::Vector3f> away(sample.offsets.size(), Eigen::Vector3f::Zero());
        if (isClosed_) {
            for (std::size_t i = 0; i < all.size(); ++i) {
                away[nodes_[i]] += all[i].normal;
            }
        } else {
            for (const auto& [a, b] : sample.mesh->edges) {
                away[a] += sample.offsets[a] - sample.offsets[b];
                away[b] += sample.offsets[b] - sample.offsets[a];
            }
        }
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i].outward = away[nodes_[i]].normalized();
        }
    }

    bool isClosed_;
    LiveMesh topology_;
    std::vector<int> nodes_; ///< of each vertex
    std::vector<Eigen::Vector2f> places_;
};

} // namespace

std::unique_ptr<Skin> surfaceSkinOf(const SoftMesh& mesh) {
    return std::make_unique<SurfaceSkin>(mesh);
}

} // namespace polhode::ui
