#include "ui/inspector/model_dialog.h"

#include "physics/io/model_file.h"
#include "physics/shapes/shapes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>

#include <algorithm>

namespace polhode::ui {
namespace {

/// A larger model is assumed to be in millimetres: few objects on a laboratory bench exceed 5 m,
/// and few are under 5 mm.
constexpr double largestLikelyMetres = 5;

/// A top's part is in whichever unit makes it nearest to this wide (m).
constexpr double likeliestPartWidth = 0.045;
/// A part whose centre of mass is farther from its origin than this share of its width was drawn
/// with no thought of an axis, as one that lies on a printer's bed is.
constexpr double farthestMeantCenter = 0.2;

constexpr double millimetre = 0.001;
constexpr std::array modelUnits{1.0, 0.01, millimetre, 0.0254};

enum UpAxis { ZUp, YUp };

/// glTF and 3MF state their unit and which way is up, and are read accordingly.
bool statesUnit(const QFileInfo& file) {
    const QString suffix = file.suffix().toLower();
    return suffix == "gltf" || suffix == "glb" || suffix == "3mf";
}

Vec3 centerOfModel(const Body& body) {
    const MassProperties solid = unitMassProperties(body.shape).placed(body.pose);
    return solid.mass > 0 ? solid.center : Vec3(boundsOf(body.shape, body.pose).center());
}

} // namespace

Mesh openModel(const QString& file, ModelUse use) {
    const QFileInfo info(file);
    const std::string path = info.absoluteFilePath().toStdString();
    Mesh mesh{path, 1, std::make_shared<const MeshData>(readModelFile(path))};
    const double size = boundsOf(mesh).sizes().maxCoeff();
    if (statesUnit(info)) {
        return mesh;
    }
    if (use == ModelUse::TopPart) {
        mesh.scale = std::ranges::min(modelUnits, {}, [size](double unit) {
            return std::abs(std::log(unit * size / likeliestPartWidth));
        });
    } else if (size > largestLikelyMetres) {
        mesh.scale = millimetre;
    }
    return mesh;
}

ModelDialog::ModelDialog(Mesh mesh, ModelUse use, QWidget* parent)
    : QDialog(parent), mesh_(std::move(mesh)), unit_(new QComboBox), up_(new QComboBox),
      moves_(new QCheckBox(tr("It &moves"), this)),
      centers_(new QCheckBox(tr("Put its &centre of mass on the axis"), this)), size_(new QLabel) {
    const QFileInfo file(QString::fromStdString(mesh_.file));
    setObjectName("model-dialog");
    setWindowTitle(tr("Import %1").arg(file.fileName().replace("[*]", "[*][*]")));
    unit_->addItems({tr("metres"), tr("centimetres"), tr("millimetres"), tr("inches")});
    up_->addItems({tr("z, as from CAD and 3D printing"), tr("y, as from games and graphics")});

    if (statesUnit(file)) {
        unit_->setItemText(0, tr("as the file states"));
        up_->setItemText(ZUp, tr("as the file states"));
        up_->setItemText(YUp, tr("a quarter turn from that"));
    }
    unit_->setCurrentIndex(
        static_cast<int>(std::ranges::find(modelUnits, mesh_.scale) - modelUnits.begin()));
    // A part is flat, so its shape tells more than its format does.
    const Vec3 sizes = boundsOf(mesh_).sizes();
    const bool isPart = use == ModelUse::TopPart;
    const bool hasYUp =
        isPart ? sizes.y() < std::min(sizes.x(), sizes.z()) / 2 : file.suffix().toLower() == "obj";
    up_->setCurrentIndex(hasYUp ? YUp : ZUp);
    centers_->setChecked(centerOfModel(body()).head<2>().norm() >
                         farthestMeantCenter * sizes.maxCoeff());
    // An open mesh, such as a terrain or a track, is usually static scenery.
    moves_->setChecked(mesh_.data->closed);

    unit_->setObjectName("model-unit");
    unit_->setToolTip(tr("What 1 stands for in the file"));
    up_->setObjectName("model-up");
    up_->setToolTip(tr("The file's axis that points up"));
    moves_->setObjectName("model-moves");
    moves_->setToolTip(tr("Otherwise it is scenery, which collides by its own triangles"));
    centers_->setObjectName("model-centers");
    centers_->setToolTip(tr("Otherwise the top's axis goes through the file's origin"));
    size_->setObjectName("model-size");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Unit"), unit_);
    form->addRow(tr("U&p"), up_);
    form->addRow(tr("Size"), size_);
    form->addRow({}, isPart ? centers_ : moves_);
    (isPart ? moves_ : centers_)->hide();
    form->addRow(buttons);
    for (const QComboBox* box : {unit_, up_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &ModelDialog::showSize);
    }
    showSize();
}

Body ModelDialog::body() const {
    Body body{.shape = Mesh{mesh_.file, modelUnits.at(unit_->currentIndex()), mesh_.data}};
    if (up_->currentIndex() == YUp) {
        body.pose.orientation = turnAbout(Vec3::UnitX(), pi / 2);
    }
    if (moves_->isChecked()) {
        body.rigidbody = Rigidbody{};
    }
    return body;
}

Shape ModelDialog::partShape() const {
    Body part = body();
    if (centers_->isChecked()) {
        part.pose.position.head<2>() = -centerOfModel(part).head<2>();
    }
    if (part.pose == Pose()) {
        return part.shape;
    }
    return Compound{{{part.shape, part.pose}}};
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
