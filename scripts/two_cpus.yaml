# Two CPU processes on one machine, without MPI:
#   accelerate launch --config_file scripts/two_cpus.yaml scripts/train.py ...
# Accelerate's MULTI_CPU starts one process and leaves the rest to mpirun. MULTI_GPU starts them
# itself, and on a machine with no accelerator louvor joins them over gloo.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
main_process_ip: 127.0.0.1
main_process_port: 0
