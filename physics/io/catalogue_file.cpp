#include "physics/io/catalogue_file.h"

#include "physics/core/text.h"
#include "physics/io/atomic_file.h"
#include "physics/io/file_bytes.h"
#include "physics/io/format_version.h"
#include "physics/io/packing.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_reader.h"
#include "physics/io/scene_writer.h"
#include "physics/io/value_reader.h"
#include "physics/scene/validate.h"

#include <fmt/format.h>

namespace polhode {
namespace {

constexpr int catalogueVersion = 2;

Node catalogueNode(Catalogue& catalogue) {
    return {&catalogueTable(), &catalogue};
}

struct PartReference {
    std::size_t top = 0;
    Shelf shelf = Shelf::Layers;
    std::string name;
};

/// Takes the parts that are given by name out of the tops. What is malformed is left to the reader.
std::vector<PartReference> takePartReferences(Json& json) {
    std::vector<PartReference> references;
    const auto tops = json.find("tops");
    for (std::size_t i = 0; tops != json.end() && tops->is_array() && i < tops->size(); ++i) {
        Json& top = (*tops)[i];
        for (const Shelf shelf : partShelves) {
            if (const auto part = top.find(keyOf(shelf)); part != top.end() && part->is_string()) {
                references.push_back({i, shelf, part->get<std::string>()});
                top.erase(part);
            }
        }
    }
    return references;
}

void fitReferencedPart(Catalogue& catalogue, const PartReference& reference) {
    const auto& [index, shelf, name] = reference;
    const CatalogueEntry* part = catalogue.find(shelf, name);
    if (part == nullptr) {
        std::vector<std::string_view> names;
        for (const CatalogueEntry& entry : catalogue.on(shelf)) {
            names.emplace_back(entry.name);
        }
        throw InputError(fmt::format("tops[{}].{}", index, keyOf(shelf)),
                         fmt::format("no {} in this file is named \"{}\"{}", keyOf(shelf), name,
                                     didYouMean(name, names)));
    }
    catalogue.tops[index].top = fit(shelf, part->top, catalogue.tops[index].top);
}

void addAsTops(const Catalogue& catalogue, Scene& scene) {
    for (const Shelf shelf : allShelves) {
        for (const CatalogueEntry& entry : catalogue.on(shelf)) {
            scene.tops.emplace_back(entry.top).name = entry.name;
        }
    }
}

/// The inverse, from the scene's first tops.
void takeParts(const Scene& scene, Catalogue& catalogue) {
    auto next = scene.tops.begin();
    for (const Shelf shelf : allShelves) {
        for (CatalogueEntry& entry : catalogue.on(shelf)) {
            entry.top = fit(shelf, *next++, entry.top);
        }
    }
}

} // namespace

Catalogue parseCatalogue(std::string_view text) {
    Json json = parseJson(text);
    expectJson(json.is_object(), "parts and tops, which are an object in braces", json);
    takeVersion(json, catalogueVersion);
    takeBundles(json);
    const std::vector<PartReference> references = takePartReferences(json);

    Catalogue catalogue;
    Scene noScene;
    SceneReader(noScene).readNode(json, catalogueNode(catalogue));
    validate(catalogueNode(catalogue));
    for (const Shelf shelf : partShelves) {
        for (CatalogueEntry& entry : catalogue.on(shelf)) {
            partOf(entry.top, shelf).label = entry.name;
        }
    }
    for (const PartReference& reference : references) {
        fitReferencedPart(catalogue, reference);
    }
    return catalogue;
}

std::string formatCatalogue(const Catalogue& catalogue) {
    Catalogue unlabelled = catalogue;
    for (const Shelf shelf : partShelves) {
        for (CatalogueEntry& entry : unlabelled.on(shelf)) {
            partOf(entry.top, shelf).label.clear();
        }
    }
    auto entries = SceneWriter(Scene()).entries(catalogueNode(unlabelled), 1);
    entries.insert(entries.begin(), fmt::format("\"version\": {}", catalogueVersion));
    return fileWithBundles(std::move(entries));
}

Catalogue readCatalogueFile(const std::filesystem::path& file, const Catalogue& known) {
    const std::string text = readFileBytes(file.string());
    try {
        Catalogue catalogue = parseCatalogue(text);
        Scene scene;
        addAsTops(catalogue, scene);
        addAsTops(known, scene);
        loadAssets(scene, file);
        takeParts(scene, catalogue);
        return catalogue;
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

void writeCatalogueFile(const Catalogue& catalogue, const std::filesystem::path& file) {
    Scene scene;
    addAsTops(catalogue, scene);
    packAssets(scene);
    Catalogue packed = catalogue;
    takeParts(scene, packed);
    const std::string text = formatCatalogue(packed);
    parseCatalogue(text);
    AtomicFile output(file);
    output.stream() << text;
    output.commit();
}

} // namespace polhode
