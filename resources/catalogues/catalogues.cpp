#include "resources/catalogues/catalogues.h"

#include "physics/io/catalogue_file.h"

#include <QResource>
#include <QStandardPaths>

// Qt's macro works only outside any namespace. Without it a static library's resources are dropped.
static void linkCatalogueResources() {
    Q_INIT_RESOURCE(catalogues);
}

namespace polhode {

const Catalogue& builtInCatalogue() {
    static const Catalogue catalogue = [] {
        linkCatalogueResources();
        return parseCatalogue(
            QResource(":/catalogues/parts.json").uncompressedData().toStdString());
    }();
    return catalogue;
}

std::filesystem::path usualLibraryFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
           "/Polhode/polhode/library.json";
}

} // namespace polhode
