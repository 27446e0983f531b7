// MuJoCo adapter. Knobs: --integrator, --solver, --cone, --impratio, --noslip N, --iterations N
// (all as in MJCF), --impedance D,
// --softness (contact time constant in steps), --cells N (bowl height field).
#include "adapter.h"

#include <mujoco/mujoco.h>

#include <sstream>

const double stock_step = 0.002;

namespace {
// MuJoCo has no restitution: this is the damping ratio at which a spring that cannot pull gives
// back `e`.
double damping_ratio(double e) {
    double low = 0, high = 0.999;
    for (int i = 0; i < 50; ++i) {
        const double z = (low + high) / 2;
        (std::exp(-2 * z * std::acos(z) / std::sqrt(1 - z * z)) > e ? low : high) = z;
    }
    return low;
}

struct Xml {
    std::ostringstream text;
    Xml() { text.precision(17); }
    template <class T>
    Xml& operator<<(const T& value) {
        return text << value, *this;
    }
    Xml& operator<<(const Vector& v) { return *this << v.x() << ' ' << v.y() << ' ' << v.z(); }
    Xml& operator<<(const Turn& q) { return *this << q.w() << ' ' << Vector(q.vec()); }
};

class Mujoco final : public Engine {
    const Scene& scene;
    const Options options;
    const bool exact = options.tuning == Tuning::exact;
    const int cells = options.number("cells", 128);
    Xml xml, assets, tendons;
    std::vector<const Joint*> hung_by; // ball, hinge and rod joints become MuJoCo's tree
    std::multimap<int, int> children;
    std::vector<int> ids;
    mjModel* model;
    mjData* data;
    bool fresh = false, pushed = false;

    int id(mjtObj type, const std::string& name) const {
        return mj_name2id(model, type, name.c_str());
    }

    void write_geom(const Body& body, int i) {
        const char* const types[] = {"plane",   "sphere",    "box",   "cylinder",
                                     "capsule", "ellipsoid", "hfield"};
        xml << "<geom name='g" << i << "' type='" << types[int(body.kind)] << "' ";
        if (body.kind == Kind::bowl) {
            assets << "<hfield name='h" << i << "' nrow='" << cells + 1 << "' ncol='" << cells + 1
                   << "' size='" << body.half << " 0.05'/>";
            xml << "hfield='h" << i;
        } else if (body.kind == Kind::cylinder || body.kind == Kind::capsule) {
            xml << "size='" << body.half.x() << ' ' << body.half.z();
        } else {
            xml << "size='" << (body.kind == Kind::plane ? Vector(0, 0, 1) : body.half);
        }
        xml << "' condim='"
            << (body.patch_radius ? 4
                : body.friction   ? 3
                                  : 1)
            << "' friction='" << body.friction << ' ' << 2 * body.friction * body.patch_radius / 3
            << " 0'";
        if (!body.collides) {
            xml << " contype='0' conaffinity='0'";
        }
        if (exact) {
            const double rate = 1 / (options.number("softness", 10) * options.step),
                         d = options.number("impedance", 0.9999);
            xml << " solimp='" << d << ' ' << d << " 0.001' solref='" << -rate * rate << ' '
                << -2 * rate * (body.restitution ? damping_ratio(body.restitution) : 1) << "'";
        }
        xml << "/>";
    }

    void write_sites(int body) {
        for (int k = 0; k < int(scene.joints.size()); ++k) {
            const Joint& joint = scene.joints[k];
            if (joint.type == "spring" && joint.a == body) {
                xml << "<site name='a" << k << "' pos='" << joint.anchor_a << "'/>";
            }
            if (joint.type == "spring" && joint.b == body) {
                xml << "<site name='b" << k << "' pos='" << joint.anchor_b << "'/>";
            }
        }
    }

    void write_children(int parent) {
        const Turn back =
            parent < 0 ? Turn::Identity() : scene.bodies[parent].start.turn.conjugate();
        for (auto [it, end] = children.equal_range(parent); it != end; ++it) {
            const int i = it->second;
            const Body& body = scene.bodies[i];
            const Joint* joint = hung_by[i];
            const bool rod = joint && joint->type == "rod";
            if (rod) {
                xml << "<body><joint type='ball' pos='" << joint->anchor_b << "'/><inertial pos='"
                    << joint->anchor_b << "' mass='1e-9' diaginertia='1e-10 1e-10 1e-10'/>";
            }
            xml << "<body name='b" << i << "' pos='"
                << Vector(back *
                          (body.origin(body.start) - scene.start_point(parent, Vector::Zero())))
                << "' quat='" << Turn(back * body.start.turn) << "'>";
            if (joint && joint->type == "hinge") {
                xml << "<joint pos='" << joint->anchor_a << "' axis='" << joint->axis << "'/>";
            } else if (joint) {
                xml << "<joint type='ball' pos='" << joint->anchor_a << "'/>";
            } else if (body.motion == Motion::kinematic) {
                xml << "<joint armature='1e9' axis='"
                    << Vector(body.start.turn.conjugate() * body.start.omega) << "'/>";
            } else if (body.motion == Motion::dynamic) {
                xml << "<freejoint/>";
            }
            if (body.motion != Motion::fixed) {
                xml << "<inertial pos='" << body.offset << "' quat='" << body.principal
                    << "' mass='" << body.mass << "' diaginertia='" << body.moments << "'/>";
            }
            write_geom(body, i), write_sites(i), write_children(i);
            xml << (rod ? "</body></body>" : "</body>");
        }
    }

    void write_cloth(const Cloth& cloth, int c) {
        for (int i = 0; i < int(cloth.nodes.size()); ++i) {
            xml << "<body name='n" << c << '_' << i << "' pos='" << cloth.nodes[i]
                << "'><site name='n" << c << '_' << i << "'/>"
                << "<inertial pos='0 0 0' mass='" << cloth.masses[i]
                << "' diaginertia='1e-9 1e-9 1e-9'/>";
            for (const char* axis : {"1 0 0", "0 1 0", "0 0 1"}) {
                if (i >= cloth.pinned) {
                    xml << "<joint type='slide' axis='" << axis << "' damping='"
                        << cloth.damping * cloth.masses[i] << "'/>";
                }
            }
            xml << "</body>";
        }
        for (const Cloth::Edge& edge : cloth.edges) {
            tendons << "<spatial stiffness='" << edge.stiffness << "'><site site='n" << c << '_'
                    << edge.a << "'/><site site='n" << c << '_' << edge.b << "'/></spatial>";
        }
    }

    void write_model() {
        xml << "<mujoco><size memory='6G'/><option timestep='" << options.step << "' gravity='"
            << scene.gravity << "' integrator='"
            << options.text("integrator", exact                            ? "RK4"
                                          : options.tuning == Tuning::game ? "implicitfast"
                                                                           : "Euler")
            << "' solver='" << options.text("solver", "Newton") << "' cone='"
            << options.text("cone", exact ? "elliptic" : "pyramidal") << "' impratio='"
            << options.text("impratio", "1") << "' noslip_iterations='"
            << options.text("noslip", "0") << "' iterations='" << options.text("iterations", "100")
            << (exact ? "' tolerance='1e-12' ccd_tolerance='1e-9" : "")
            << "'><flag autoreset='disable'/></option><worldbody>";
        write_sites(-1), write_children(-1);
        for (int c = 0; c < int(scene.cloths.size()); ++c) {
            write_cloth(scene.cloths[c], c);
        }
        for (int k = 0; k < int(scene.joints.size()); ++k) {
            if (const Joint& joint = scene.joints[k]; joint.type == "spring") {
                tendons << "<spatial stiffness='" << joint.stiffness << "' damping='"
                        << joint.damping << "' springlength='" << joint.length << "'><site site='a"
                        << k << "'/><site site='b" << k << "'/></spatial>";
            }
        }
        xml << "</worldbody><asset>" << assets.text.str() << "</asset><tendon>"
            << tendons.text.str() << "</tendon></mujoco>";
    }

    void set_start(const Body& body, int i) {
        if (body.kind == Kind::bowl) {
            float* height =
                model->hfield_data + model->hfield_adr[id(mjOBJ_HFIELD, "h" + std::to_string(i))];
            for (int row = 0; row <= cells; ++row) {
                for (int column = 0; column <= cells; ++column) {
                    *height++ = body.bowl_point(column, row, cells).z() / body.half.z();
                }
            }
        }
        if (body.motion == Motion::fixed) {
            return;
        }
        const Joint* joint = hung_by[i];
        const Vector omega =
            body.start.turn.conjugate() *
            (body.start.omega -
             (joint && joint->b >= 0 ? scene.bodies[joint->b].start.omega : Vector::Zero()));
        mjtNum* speeds = data->qvel + model->body_dofadr[ids[i]];
        const int count = model->body_dofnum[ids[i]];
        if (count == 1) {
            *speeds = omega.dot(Vector(model->jnt_axis + 3 * model->body_jntadr[ids[i]]));
        } else {
            Vector::Map(speeds + count - 3) = omega;
        }
        if (count == 6) {
            Vector::Map(speeds) =
                body.start.velocity - body.start.omega.cross(body.start.turn * body.offset);
        }
    }

    // Replaces the height field's collision functions by the plane's, on the tangent plane.
    void smooth_bowl() {
        static const Scene& known = scene;
        mjCOLLISIONFUNC[mjGEOM_HFIELD][mjGEOM_SPHERE] =
            mjCOLLISIONFUNC[mjGEOM_HFIELD][mjGEOM_CYLINDER] = [](const mjModel* m, mjData* d,
                                                                 mjPreContact* contacts, int bowl,
                                                                 int rider, mjtNum margin) {
                const mjtNum* axes = d->geom_xmat + 9 * rider;
                const auto [point, turn] =
                    known.bodies[0].tangent(known.bodies.back(), Vector(d->geom_xpos + 3 * rider),
                                            {axes[2], axes[5], axes[8]});
                Vector::Map(d->geom_xpos + 3 * bowl) = point;
                Eigen::Matrix3d::Map(d->geom_xmat + 9 * bowl) = turn.matrix().transpose();
                return mjCOLLISIONFUNC[mjGEOM_PLANE][m->geom_type[rider]](m, d, contacts, bowl,
                                                                          rider, margin);
            };
    }

    void refresh() {
        if (!fresh) {
            mj_kinematics(model, data), mj_comPos(model, data), mj_comVel(model, data);
        }
        fresh = true;
    }

public:
    Mujoco(const Scene& scene, const Options& options)
        : scene(scene), options(options), hung_by(scene.bodies.size()) {
        mju_user_warning = [](const char* text) {
            throw std::runtime_error(std::string("MuJoCo: ") + text);
        };
        mju_user_error = mju_user_warning;
        for (const Joint& joint : scene.joints) {
            if (joint.type == "spring") {
                continue;
            }
            if (hung_by[joint.a] || joint.b >= joint.a) {
                throw std::runtime_error("no adapter code for joints that are not a tree");
            }
            hung_by[joint.a] = &joint;
        }
        for (int i = 0; i < int(hung_by.size()); ++i) {
            children.emplace(hung_by[i] ? hung_by[i]->b : -1, i);
        }
        write_model();
        char error[1000] = "";
        mjSpec* spec = mj_parseXMLString(xml.text.str().c_str(), nullptr, error, sizeof error);
        if (!spec || !(model = mj_compile(spec, nullptr))) {
            throw std::runtime_error(spec ? mjs_getError(spec) : error);
        }
        mj_deleteSpec(spec);
        data = mj_makeData(model);
        if (options.smooth()) {
            smooth_bowl();
        }
        if (const int threads = options.number("threads", 1); threads > 1) {
            mju_threadpool(data, threads - 1);
        }
        for (int i = 0; i < int(hung_by.size()); ++i) {
            ids.push_back(id(mjOBJ_BODY, "b" + std::to_string(i))), set_start(scene.bodies[i], i);
        }
    }
    ~Mujoco() override { mj_deleteData(data), mj_deleteModel(model); }

    void step() override {
        mj_step(model, data);
        if (pushed) {
            mju_zero(data->xfrc_applied, 6 * model->nbody);
        }
        fresh = pushed = false;
    }
    State state(int i) override {
        refresh();
        mjtNum twist[6];
        mj_objectVelocity(model, data, mjOBJ_BODY, ids[i], twist, 0);
        const mjtNum* q = data->xquat + 4 * ids[i];
        return {Vector(data->xipos + 3 * ids[i]), Turn(q[0], q[1], q[2], q[3]), Vector(twist + 3),
                Vector(twist)};
    }
    void push(int i, const Vector& force, const Vector& torque) override {
        Vector::Map(data->xfrc_applied + 6 * ids[i]) += force,
            Vector::Map(data->xfrc_applied + 6 * ids[i] + 3) += torque;
        pushed = true;
    }
    void set_friction(int i, double friction) override {
        model->geom_friction[3 * model->body_geomadr[ids[i]]] = friction;
    }
    Vector node(int cloth, int i) override {
        refresh();
        return Vector(data->xpos +
                      3 * id(mjOBJ_BODY, "n" + std::to_string(cloth) + "_" + std::to_string(i)));
    }
    bool has_springs() const override { return true; }
};
} // namespace

std::unique_ptr<Engine> make_engine(const Scene& scene, const Options& options) {
    return std::make_unique<Mujoco>(scene, options);
}
