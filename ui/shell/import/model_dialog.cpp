#include "ui/shell/import/model_dialog.h"

#include "physics/geometry/mesh_data.h"
#include "physics/shapes/shapes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>

namespace polhode::ui {
namespace {

/// A larger model is assumed to be in millimetres: few objects on a laboratory bench exceed 5 m,
/// and few are under 5 mm.
constexpr double largestLikelyMetres = 5;

enum UpAxis { ZUp, YUp };

} // namespace

ModelDialog::ModelDialog(Mesh mesh, QWidget* parent)
    : QDialog(parent), mesh_(std::move(mesh)), unit_(new QComboBox), up_(new QComboBox),
      moves_(new QCheckBox(tr("It &moves"))), size_(new QLabel) {
    const QFileInfo file(QString::fromStdString(mesh_.file));
    setObjectName("model-dialog");
    setWindowTitle(tr("Import %1").arg(file.fileName().replace("[*]", "[*][*]")));
    for (const auto& [name, metres] :
         {std::pair(tr("metres"), 1.0), std::pair(tr("centimetres"), 0.01),
          std::pair(tr("millimetres"), 0.001), std::pair(tr("inches"), 0.0254)}) {
        unit_->addItem(name, metres);
    }
    up_->addItems({tr("z, as from CAD and 3D printing"), tr("y, as from games and graphics")});

    // glTF and 3MF state both, and are read accordingly.
    const QString suffix = file.suffix().toLower();
    const bool stated = suffix == "gltf" || suffix == "glb" || suffix == "3mf";
    if (stated) {
        unit_->setItemText(0, tr("as the file states"));
        up_->setItemText(ZUp, tr("as the file states"));
        up_->setItemText(YUp, tr("a quarter turn from that"));
    }
    const bool large = boundsOf(mesh_).sizes().maxCoeff() > largestLikelyMetres;
    unit_->setCurrentIndex(unit_->findData(large && !stated ? 0.001 : 1.0));
    up_->setCurrentIndex(suffix == "obj" ? YUp : ZUp);
    // An open mesh, such as a terrain or a track, is usually static scenery.
    moves_->setChecked(mesh_.data->closed);

    unit_->setObjectName("model-unit");
    unit_->setToolTip(tr("What 1 stands for in the file"));
    up_->setObjectName("model-up");
    up_->setToolTip(tr("The file's axis that points up"));
    moves_->setObjectName("model-moves");
    moves_->setToolTip(tr("Otherwise it is scenery, which collides by its own triangles"));
    size_->setObjectName("model-size");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Unit"), unit_);
    form->addRow(tr("U&p"), up_);
    form->addRow(tr("Size"), size_);
    form->addRow({}, moves_);
    form->addRow(buttons);
    for (const QComboBox* box : {unit_, up_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &ModelDialog::showSize);
    }
    showSize();
}

Body ModelDialog::body() const {
    Body body{.shape = Mesh{mesh_.file, unit_->currentData().toDouble(), mesh_.data}};
    if (up_->currentIndex() == YUp) {
        body.pose.orientation = turnAbout(Vec3::UnitX(), pi / 2);
    }
    if (moves_->isChecked()) {
        body.rigidbody = Rigidbody{};
    }
    return body;
}

void ModelDialog::showSize() {
    const Body chosen = body();
    Vec3 size = boundsOf(chosen.shape, chosen.pose).sizes();
    const bool small = size.maxCoeff() < 1;
    size *= small ? 1000 : 1;
    const auto text = [](double length) { return QLocale().toString(length, 'g', 4); };
    size_->setText(tr("%1 × %2 %4, and %3 %4 high")
                       .arg(text(size.x()), text(size.y()), text(size.z()), small ? "mm" : "m"));
}

} // namespace polhode::ui
