// The 3MF core specification, and the paths of its production extension.
#include "physics/io/three_mf.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/core/units.h"
#include "physics/io/model_checks.h"
#include "physics/io/zip_archive.h"

#include <pugixml.hpp>

#include <charconv>
#include <map>

namespace polhode {
namespace {

/// Deeper nesting is taken to mean that a component contains itself.
constexpr int deepestComponent = 64;

/// Consumes the next number in `text`. pugixml's own parsing depends on the locale.
template <class Number>
Number takeNumber(std::string_view& text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || !std::isfinite(number)) {
        throw InputError("", "a number is missing or broken");
    }
    text.remove_prefix(end - text.data());
    return number;
}

template <class Number>
Number numberAt(const pugi::xml_node& node, const char* attribute) {
    std::string_view text = node.attribute(attribute).value();
    return takeNumber<Number>(text);
}

Eigen::Affine3d transformOf(const pugi::xml_node& node) {
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    std::string_view text = node.attribute("transform").value();
    for (int i = 0, count = text.empty() ? 0 : 12; i < count; ++i) {
        transform(i % 3, i / 3) = takeNumber<double>(text);
    }
    return transform;
}

class BuildReader {
public:
    explicit BuildReader(std::string_view bytes) : archive_(bytes) {}

    TriangleMesh read() {
        std::string root = "/3D/3dmodel.model";
        for (const pugi::xml_node link : part("/_rels/.rels").document.first_child().children()) {
            if (std::string_view(link.attribute("Type").value()).ends_with("/3dmodel")) {
                root = link.attribute("Target").value();
            }
        }
        const pugi::xml_node model = part(root).document.child("model");
        const double unit =
            parseUnit(model.attribute("unit").as_string("millimeter"), Dimension::Length).toSi(1);
        for (const pugi::xml_node item : model.child("build").children("item")) {
            place(item, root, Eigen::Affine3d(Eigen::Scaling(unit)), 0);
        }
        return std::move(surface_);
    }

private:
    struct Part {
        pugi::xml_document document;
        std::map<std::string_view, pugi::xml_node> objects; ///< by id
    };

    const Part& part(const std::string& path) {
        const auto [found, isNew] = parts_.try_emplace(path);
        Part& file = found->second;
        if (isNew) {
            const std::string text = archive_.read(path.substr(path.starts_with('/') ? 1 : 0));
            if (const auto result = file.document.load_buffer(text.data(), text.size()); !result) {
                throw InputError(path, result.description());
            }
            for (const pugi::xml_node object :
                 file.document.child("model").child("resources").children("object")) {
                file.objects[object.attribute("id").value()] = object;
            }
        }
        return file;
    }

    /// For an item or a component in the file at `path`.
    void place(const pugi::xml_node& use, std::string path, const Eigen::Affine3d& outer,
               int depth) {
        for (const pugi::xml_attribute attribute : use.attributes()) {
            path = std::string_view(attribute.name()).ends_with(":path") ? attribute.value() : path;
        }
        const std::string id = use.attribute("objectid").value();
        const auto& objects = part(path).objects;
        const auto found = objects.find(id);
        if (found == objects.end() || depth > deepestComponent) {
            throw InputError(path,
                             "the object " + id +
                                 (found == objects.end() ? " is missing" : " contains itself"));
        }
        checkTriangleCount(++uses_);
        const pugi::xml_node object = found->second;
        if (std::string_view(object.attribute("type").value()).ends_with("support")) {
            return;
        }
        const Eigen::Affine3d transform = outer * transformOf(use);
        addMesh(object.child("mesh"), transform);
        for (const pugi::xml_node component : object.child("components").children("component")) {
            place(component, path, transform, depth + 1);
        }
    }

    void addMesh(const pugi::xml_node& mesh, const Eigen::Affine3d& transform) {
        const auto first = static_cast<std::uint32_t>(surface_.vertices.size());
        for (const pugi::xml_node vertex : mesh.child("vertices").children("vertex")) {
            const Vec3 point(numberAt<double>(vertex, "x"), numberAt<double>(vertex, "y"),
                             numberAt<double>(vertex, "z"));
            const Vec3 placed = transform * point;
            if (!placed.cast<float>().allFinite()) {
                throw InputError("", "a vertex is not a finite number");
            }
            surface_.vertices.push_back({placed, Vec3::Zero(), Vec2::Zero()});
            checkTriangleCount(surface_.vertices.size() / 3);
        }
        const bool mirrored = transform.linear().determinant() < 0;
        for (const pugi::xml_node triangle : mesh.child("triangles").children("triangle")) {
            const auto corner = [&](const char* name) {
                const auto index = numberAt<std::uint32_t>(triangle, name);
                if (index >= surface_.vertices.size() - first) {
                    throw InputError("", "a triangle has a vertex that is not there");
                }
                return first + index;
            };
            surface_.triangles.push_back(
                {corner("v1"), corner(mirrored ? "v3" : "v2"), corner(mirrored ? "v2" : "v3")});
            checkTriangleCount(surface_.triangles.size());
        }
    }

    ZipArchive archive_;
    std::map<std::string, Part> parts_;
    TriangleMesh surface_;
    std::size_t uses_ = 0;
};

} // namespace

TriangleMesh read3mf(std::string_view bytes) {
    TriangleMesh surface = BuildReader(bytes).read();
    surface.findNormals();
    surface.projectTexture();
    return surface;
}

} // namespace polhode
