extends "../case.gd"
## What a bake takes from the scene.


func _check_floor(height: float = 0.0) -> void:
	world.bake(false)
	var path: WayfarePath = path_across()
	check(path.is_complete(), path.get_status())
	check_near(path.get_position_at(0.0), Vector3(-5, height, 0))


func test_a_plane_is_walked_on_from_its_front() -> void:
	var plane: PlaneMesh = PlaneMesh.new()
	plane.size = Vector2(20, 20)
	add_floor().mesh = plane
	_check_floor(-0.5)


func test_the_root_of_an_instanced_scene_bakes_the_outer_one_only_if_it_is_empty() -> void:
	world.owner = self
	world.scene_file_path = "res://level.tscn"
	add_box(Vector3(0, 0, 0), Vector3(20, 1, 20), self)
	_check_floor(0.5)
	add_floor()
	_check_floor()


func test_meshes_may_be_scaled_turned_and_mirrored() -> void:
	var parent: Node3D = add(Node3D.new())
	add_box(Vector3(0, -0.5, 0), Vector3(2, 1, 4), parent)
	parent.scale = Vector3(-2, 1, 5)
	parent.rotation_degrees.y = 90
	_check_floor()
	check(world.is_blocked(Vector3(0, 0, 3)))


func test_every_kind_of_collision_shape() -> void:
	add_body(StaticBody3D.new(), box_shape(Vector3(40, 1, 20)), Vector3(0, -0.5, 0))
	var hull: ConvexPolygonShape3D = BoxMesh.new().create_convex_shape()
	var shapes: Array[Shape3D] = [SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new()]
	shapes.append_array([hull, BoxMesh.new().create_trimesh_shape()])
	for index: int in shapes.size():
		add_body(StaticBody3D.new(), shapes[index], Vector3(3 * index, 1, 5))
	_check_floor()
	for index: int in shapes.size():
		check(world.raycast(Vector3(3 * index, 0, 0), Vector3(3 * index, 0, 9)).size() > 0, index)


func test_a_height_map_is_centred() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 13
	map.map_depth = 5
	add_body(StaticBody3D.new(), map, Vector3.ZERO)
	_check_floor()
	check(world.is_blocked(Vector3(7, 0, 0)) and world.is_blocked(Vector3(0, 0, 3)))


func test_csg_that_was_made_in_this_frame() -> void:
	var slab: CSGBox3D = add(CSGBox3D.new(), Vector3(0, -0.5, 0))
	slab.size = Vector3(20, 1, 20)
	var hole: CSGBox3D = add(CSGBox3D.new(), Vector3.ZERO, slab)
	hole.size = Vector3(4, 4, 4)
	hole.operation = CSGShape3D.OPERATION_SUBTRACTION
	_check_floor()
	check(path_across().get_length() > 11.0)


func test_a_grid_map() -> void:
	var grid: GridMap = add(GridMap.new(), Vector3(0, -2, 0))
	var block: BoxMesh = BoxMesh.new()
	block.size = grid.cell_size
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, block)
	for x: int in range(-4, 4):
		grid.set_cell_item(Vector3i(x, 0, -1), 0)
		grid.set_cell_item(Vector3i(x, 0, 0), 0)
	_check_floor()


func test_navigation_regions_join_and_keep_their_layers() -> void:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = [Vector3(-4, 0, -4), Vector3(4, 0, -4), Vector3(4, 0, 4), Vector3(-4, 0, 4)]
	mesh.add_polygon([0, 1, 2, 3])
	for side: int in 2:
		var region: NavigationRegion3D = add(NavigationRegion3D.new(), Vector3(8 * side - 4, 0, 0))
		region.navigation_mesh = mesh
		region.navigation_layers = 1 << side
	world.sources = WayfareWorld3D.SOURCE_NAVIGATION_REGIONS
	_check_floor()
	var picky: WayfareProfile = WayfareProfile.new()
	picky.filter = WayfareFilter.new()
	picky.filter.exclude_flags = 2
	check_equal(path_across(picky).get_status(), WayfarePath.STATUS_GOAL_OUTSIDE)
	await check_goes_to(add_agent(Vector3(-5, 0, 0)), Vector3(5, 0, 0))


func test_what_moves_or_is_ignored_is_left_out() -> void:
	add_floor()
	var wall: Vector3 = Vector3(1, 4, 30)
	add_box(Vector3.ZERO, wall).add_to_group(&"wayfare_ignore")
	add_box(Vector3.ZERO, wall, add_agent(Vector3.ZERO).get_character())
	add_box(Vector3.ZERO, wall, add_body(RigidBody3D.new(), box_shape(wall), Vector3.ZERO))
	add_body(AnimatableBody3D.new(), box_shape(wall), Vector3.ZERO)
	add_body(StaticBody3D.new(), box_shape(wall), Vector3.ZERO).collision_layer = 2
	world.collision_mask = 1
	_check_floor()


func test_the_source_root_and_the_kinds_choose() -> void:
	var level: Node3D = add(Node3D.new(), Vector3.ZERO, self)
	add_floor().reparent(level)
	add_box(Vector3.ZERO, Vector3(1, 4, 30))
	var wall: CSGBox3D = add(CSGBox3D.new(), Vector3.ZERO, level)
	wall.size = Vector3(1, 4, 30)
	world.source_root = level
	world.sources = WayfareWorld3D.SOURCE_MESHES
	_check_floor()


func test_bounds_and_seeds() -> void:
	world.bounds = AABB(Vector3(-9, -2, -2), Vector3(18, 6, 4))
	world.seeds = [Vector3(-5, 0, 0)]
	bake_gap()
	check(not world.is_blocked(Vector3(-5, 0, 0)))
	check(world.is_blocked(Vector3(-5, 0, 3)))
	check(world.is_blocked(Vector3(5, 0, 0)))


func test_a_height_map_may_have_holes() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_width = 21
	map.map_depth = 11
	var heights: PackedFloat32Array = map.map_data
	heights[5 * 21 + 10] = NAN
	map.map_data = heights
	add_body(StaticBody3D.new(), map, Vector3.ZERO)
	_check_floor()
	check(world.is_blocked(Vector3.ZERO))


func test_a_collision_polygon() -> void:
	add_floor()
	var wall: CollisionPolygon3D = CollisionPolygon3D.new()
	wall.polygon = [Vector2(0, 0), Vector2(2, 0), Vector2(1, 1), Vector2(2, 3), Vector2(0, 3)]
	wall.depth = 8.0
	add(wall, Vector3(0, 0, 3), add(StaticBody3D.new()))
	_check_floor()
	check(world.raycast(Vector3(-5, 0, 6), Vector3(5, 0, 6)).size() > 0)
	wall.disabled = true
	_check_floor()
	check_equal(world.raycast(Vector3(-5, 0, 6), Vector3(5, 0, 6)), {})


func test_soft_bodies_and_other_worlds_are_left_out() -> void:
	add_floor()
	var preview: SubViewport = SubViewport.new()
	preview.own_world_3d = true
	world.add_child(preview)
	var wall: MeshInstance3D = add_box(Vector3.ZERO, Vector3(1, 4, 30), preview)
	var cloth: SoftBody3D = SoftBody3D.new()
	cloth.mesh = wall.mesh
	add(cloth)
	_check_floor()


func test_a_two_sided_sheet_is_walked_on_from_its_back() -> void:
	var plane: PlaneMesh = PlaneMesh.new()
	plane.size = Vector2(20, 20)
	plane.flip_faces = true
	var sheet: ConcavePolygonShape3D = plane.create_trimesh_shape()
	sheet.backface_collision = true
	add_body(StaticBody3D.new(), sheet, Vector3.ZERO)
	_check_floor()


func test_a_two_sided_sheet_is_walked_on_however_it_is_turned() -> void:
	var quad: QuadMesh = QuadMesh.new()
	quad.size = Vector2(20, 20)
	var sheet: ConcavePolygonShape3D = quad.create_trimesh_shape()
	sheet.backface_collision = true
	var body: Node3D = add_body(StaticBody3D.new(), sheet, Vector3.ZERO)
	for degrees: float in [-90.0, 90.0]:
		body.rotation_degrees.x = degrees
		_check_floor()


func test_an_immediate_mesh_is_baked_as_it_was_last_drawn() -> void:
	var mesh: ImmediateMesh = ImmediateMesh.new()
	var instance: MeshInstance3D = add(MeshInstance3D.new())
	instance.mesh = mesh
	for half: float in [2.0, 10.0]:
		mesh.clear_surfaces()
		mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
		for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]:
			mesh.surface_add_vertex(half * Vector3(corner.x, 0, corner.y))
		mesh.surface_end()
		world.bake(false)
		check_equal(path_across().is_complete(), half > 5.0)


func test_a_hidden_csg_child_is_left_out() -> void:
	var slab: CSGBox3D = add(CSGBox3D.new(), Vector3(0, -0.5, 0))
	slab.size = Vector3(20, 1, 20)
	var wall: CSGBox3D = add(CSGBox3D.new(), Vector3.ZERO, slab)
	wall.size = Vector3(1, 8, 30)
	for is_shown: bool in [true, false]:
		wall.visible = is_shown
		world.bake(false)
		check_equal(path_across().is_complete(), not is_shown)
